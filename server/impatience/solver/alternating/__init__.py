"""The searches for FreeCell and Klondike, whose piles are built in alternating colours."""

"""How often people win each grade, for the operator who tunes the grades."""

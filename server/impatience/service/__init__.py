"""The running system: the rooms that this node holds, and the work that goes on around them."""

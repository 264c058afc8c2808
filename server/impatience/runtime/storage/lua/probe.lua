#!lua
-- Does nothing. But it does not promise to, so Redis refuses it whenever it would refuse a write.
return 1

-- Goes before a change that a device asks for. One that was signed out a moment ago may still be connected.
local signed_out, own = parts[1], ARGV[1]
if redis.call('LPOS', signed_out, own) then
  return 'signed_out'
end

local passkeys, id, entry, most = parts[2], ARGV[2], ARGV[3], tonumber(ARGV[4])
if redis.call('HLEN', passkeys) >= most then
  return 'full'
end
redis.call('HSET', passkeys, id, entry)

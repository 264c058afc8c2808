redis.call('SET', parts[1], 1)

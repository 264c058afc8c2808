-- Gives an attempt an empty result, unless it has ended already.
redis.call('HSETNX', parts[1], ARGV[1], '')

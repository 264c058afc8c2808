local function order_of(variant, rival, record)
  local together = record.wins + record.losses + record.draws
  return string.format('%s %07d %013d %s', variant, together, record.last_met, rival)
end


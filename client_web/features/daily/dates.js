/** Days ("2027-01-31") and months ("2027-01"). They are UTC's, whatever the device's zone. */

/** @param {number} ms */
export const dayAt = (ms) => new Date(ms).toISOString().slice(0, 10);

/** @param {string} period */
export const monthOf = (period) => period.slice(0, 7);

/** @param {string} period */
export const isMonth = (period) => period.length === 7;

/** The day or month that is `steps` later. @param {string} period @param {number} steps */
export function shift(period, steps) {
  const date = new Date(period);
  if (isMonth(period)) date.setUTCMonth(date.getUTCMonth() + steps);
  else date.setUTCDate(date.getUTCDate() + steps);
  return date.toISOString().slice(0, period.length);
}

/** Whether text from an address is a real day or month. @param {string} text */
export const isPeriod = (text) =>
  /^2\d{3}-\d\d(-\d\d)?$/.test(text) && !Number.isNaN(Date.parse(text)) && shift(text, 0) === text;

/** @param {string} period @param {Intl.DateTimeFormatOptions} parts */
const spell = (period, parts) => new Date(period).toLocaleDateString("en-GB", { ...parts, timeZone: "UTC" });

/** "Monday 8 January". @param {string} day */
export const dayName = (day) => spell(day, { weekday: "long", day: "numeric", month: "long" });

/** "8 January 2027" or "January 2027". @param {string} period */
export const periodName = (period) =>
  spell(period, { day: isMonth(period) ? undefined : "numeric", month: "long", year: "numeric" });

/** A time of day in the player's own zone. @param {number} ms */
export const localTime = (ms) =>
  new Date(ms).toLocaleTimeString([], { hour: "numeric", minute: "2-digit", timeZoneName: "short" });

/** "Next deal at 7:00 PM EST, in 5 h 12 min." @param {number} now */
export function nextDeal(now) {
  const at = Date.parse(shift(dayAt(now), 1));
  const minutes = Math.ceil((at - now) / 60_000);
  const wait = `${minutes >= 60 ? `${Math.floor(minutes / 60)} h ` : ""}${minutes % 60} min`;
  return `Next deal at ${localTime(at)}, in ${wait.replaceAll(" ", "\u00a0")}.`;
}

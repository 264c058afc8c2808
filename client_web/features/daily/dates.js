/** Periods: days ("2027-01-31") and months ("2027-01"). They are UTC's, whatever the device's zone. */

import { formatDate, t } from "../../i18n/index.js";
import { every } from "../../lib/timers.js";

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

/** @param {string} month */
export const lastDayOf = (month) => shift(`${shift(month, 1)}-01`, -1);

/** Whether text from an address is a real day or month. @param {string} text */
export const isPeriod = (text) =>
  /^2\d{3}-\d\d(-\d\d)?$/.test(text) && !Number.isNaN(Date.parse(text)) && shift(text, 0) === text;

/** @param {string} period @param {Intl.DateTimeFormatOptions} parts */
export const formatPeriod = (period, parts) => formatDate(period, { ...parts, timeZone: "UTC" });

/** "Monday 8 January". @param {string} day */
export const dayName = (day) => formatPeriod(day, { weekday: "long", day: "numeric", month: "long" });

/** "8 January 2027" or "January 2027". @param {string} period */
export const periodName = (period) =>
  formatPeriod(period, { day: isMonth(period) ? undefined : "numeric", month: "long", year: "numeric" });

/** A time of day in the device's own zone, and on its own 12-hour or 24-hour clock. @param {number} ms */
export const localTime = (ms) =>
  new Date(ms).toLocaleTimeString([], { hour: "numeric", minute: "2-digit", timeZoneName: "short" });

/** "Next deal at 7:00 PM EST, in 5 h 12 min." @param {number} now */
export function nextDeal(now) {
  const at = Date.parse(shift(dayAt(now), 1));
  const wait = Math.ceil((at - now) / 60_000);
  const params = { time: localTime(at), hours: Math.floor(wait / 60), minutes: wait % 60 };
  return t(params.hours ? "daily.next.inHours" : "daily.next.inMinutes", params);
}

/**
 * Calls `onTick` whenever the server's clock reaches another minute, midnight among them. It looks each second,
 * since that clock jumps when a device wakes.
 * @param {Pick<import("../../ui/page.js").PageContext, "connection" | "signal">} ctx @param {() => void} onTick
 */
export function everyMinute({ connection, signal }, onTick) {
  const minuteNow = () => Math.floor(connection.now() / 60_000);
  let minute = minuteNow();
  const look = () => {
    if (minute === minuteNow()) return;
    minute = minuteNow();
    onTick();
  };
  every(1000, look, signal);
}

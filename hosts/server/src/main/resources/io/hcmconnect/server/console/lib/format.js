// Numbers and times, in the browser's time zone.
import {h} from './dom.js';

const LOCALE = navigator.languages.find(language => language.startsWith('en')) ?? 'en-GB';
const RELATIVE = new Intl.RelativeTimeFormat(LOCALE);
const SHORT = new Intl.DateTimeFormat(LOCALE, {day: 'numeric', month: 'short', hour: '2-digit', minute: '2-digit', hourCycle: 'h23'});
const FULL = new Intl.DateTimeFormat(LOCALE, {dateStyle: 'medium', timeStyle: 'long', hourCycle: 'h23'});
const UNITS = [['day', 86_400_000], ['hour', 3_600_000], ['minute', 60_000]];

export const number = value => value.toLocaleString(LOCALE);
export const compact = value => value.toLocaleString('en', {notation: 'compact'});
export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? '' : 's'}`;
export const shortTime = instant => SHORT.format(new Date(instant));
export const fullTime = instant => FULL.format(new Date(instant));

export function relativeTime(instant) {
  const ahead = new Date(instant) - Date.now();
  const [unit, size] = UNITS.find(([, millis]) => Math.abs(ahead) >= millis) ?? [];
  if (!unit) {
    return ahead > 0 ? 'in a moment' : 'just now';
  }
  return RELATIVE.format(Math.round(ahead / size), unit);
}

export function duration(millis) {
  if (millis < 60_000) {
    return millis < 1000 ? `${millis} ms` : `${(millis / 1000).toFixed(1)} s`;
  }
  return `${number(Math.floor(millis / 60_000))} min ${Math.floor(millis / 1000) % 60} s`;
}

export function bytes(size) {
  const [unit, scale] = [['GB', 2 ** 30], ['MB', 2 ** 20], ['KB', 2 ** 10]].find(([, least]) => size >= least) ?? [];
  return unit ? `${number(Math.round(size / scale * 10) / 10)} ${unit}` : count(size, 'byte');
}

export function time(instant, style = shortTime) {
  return instant && h('time', {datetime: instant, title: fullTime(instant)}, style(instant));
}

/** 'full-read' as 'Full read'. */
export function words(name) {
  return name[0].toUpperCase() + name.slice(1).replaceAll('-', ' ');
}

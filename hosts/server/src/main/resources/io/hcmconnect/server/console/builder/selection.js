// The source's select list, and the calculated fields that follow it.
import {stringifyExact} from '../lib/exact.js';

const KEY = 'source.select';
const TOKEN = /"[^"]*"|'[^']*'|[^]/g;
const RENAMED = /^(.*?)\s+as\s+("(?:[^"]|"")*"|[^"'\]]+)$/is;

/** One entry a field, even where the file has 'a, b' in one. */
export function selected(draft) {
  return draft.list(KEY).flatMap(text => {
    const entries = [''];
    let depth = 0;
    for (const token of text.match(TOKEN) ?? []) {
      depth += {'[': 1, ']': -1}[token] ?? 0;
      entries.push(token === ',' && !depth ? '' : entries.pop() + token);
    }
    return entries.map(entry => entry.trim());
  });
}

/** 'fte as "FTE %"' has the path fte and the name FTE %. */
export function partsOf(entry) {
  const [, path = entry, name = ''] = RENAMED.exec(entry) ?? [];
  return {path, name: unquoted(name)};
}

export function entryOf({path, name}) {
  return name ? `${path} as ${quoted(name)}` : path;
}

export const quoted = name => /^[\p{L}\p{N}_$][\p{L}\p{M}\p{N}_$.-]*$/u.test(name) ? name : `"${name.replaceAll('"', '""')}"`;
export const unquoted = name => name.startsWith('"') ? name.slice(1, -1).replaceAll('""', '"') : name;

/** 'Status_2', if 'Status' is taken. */
export function freeName(wanted, taken) {
  let name = wanted;
  for (let serial = 2; taken.includes(name); serial++) {
    name = `${wanted}_${serial}`;
  }
  return name;
}

/** The calculated fields, if they are the target's columns. An operation's are its request, which has no room for more. */
export function columnsOf(draft) {
  return draft.get('map') instanceof Map && !draft.get('target.operation') ? draft.get('map') : undefined;
}

/** Gives the name of any column that it adds. */
export function addField(draft, {path, name}) {
  const columns = columnsOf(draft);
  draft.set(KEY, [...new Set([...draft.get(KEY) ? selected(draft) : usedByFormulas(draft), path])]);
  if (columns && ![...columns.values()].includes(path)) {
    const column = freeName(name, [...columns.keys()]);
    draft.set('map', columns.set(column, path));
    return column;
  }
}

/** The first tick ends "all fields", and must not take away those that formulas need. */
function usedByFormulas(draft) {
  const formulas = stringifyExact(['map', 'records', 'filter', 'rows', 'doneWhen', 'waitUntil'].map(key => draft.get(key) ?? ''));
  const words = new Set(formulas.match(/[\p{L}\p{N}_$]+/gu));
  return (draft.checked.sourceFields ?? []).filter(name => words.has(name));
}

/** A column that is called as its field is follows the field's new name. */
function renamedColumn(column, before, after, columns) {
  const title = entry => partsOf(entry).name || partsOf(entry).path.split('/').pop();
  const follows = column === title(before) && partsOf(before).path === partsOf(after).path;
  return follows && !columns.has(title(after)) ? title(after) : column;
}

/** Each entry becomes what change(entry, index) gives, or goes if that is nothing. So do the columns that only copy it. */
export function changeFields(draft, change) {
  const reference = entry => partsOf(entry).name || partsOf(entry).path;
  const before = selected(draft);
  const after = before.map(change);
  const columns = columnsOf(draft);
  const changed = [...columns ?? []].flatMap(([column, formula]) => {
    const index = before.map(reference).indexOf(formula);
    if (index < 0 || after[index] === before[index]) {
      return [[column, formula]];
    }
    return after[index] === undefined ? [] : [[renamedColumn(column, before[index], after[index], columns), reference(after[index])]];
  });
  if (columns && stringifyExact(changed) !== stringifyExact([...columns])) {
    draft.set('map', new Map(changed));
  }
  draft.set(KEY, after.filter(entry => entry !== undefined));
}

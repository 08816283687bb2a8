// Joins two people's edits of one flow's document.
import {stringifyExact} from '../lib/exact.js';

const same = (one, other) => stringifyExact(one) === stringifyExact(other);

export function copy(node) {
  if (node instanceof Map) {
    return new Map([...node].map(([key, member]) => [key, copy(member)]));
  }
  return Array.isArray(node) ? node.map(copy) : node;
}

/** Gives {value, clashes}. Where both have changed a key, mine counts, and the key is among the clashes. */
export function merge(base, mine, theirs, key = '') {
  if (same(base, mine) || same(mine, theirs)) {
    return {value: copy(theirs), clashes: []};
  } else if (same(base, theirs)) {
    return {value: mine, clashes: []};
  } else if (!(mine instanceof Map && theirs instanceof Map)) {
    return {value: mine, clashes: [key]};
  }
  const before = base instanceof Map ? base : new Map();
  // The order of keys is that of a file's columns, so it goes by whoever has changed it.
  const [first, second] = same([...before.keys()], [...mine.keys()]) ? [theirs, mine] : [mine, theirs];
  const members = [...new Set([...first.keys(), ...second.keys()])]
    .map(name => [name, merge(before.get(name), mine.get(name), theirs.get(name), key ? `${key}.${name}` : name)]);
  return {
    value: new Map(members.map(([name, {value}]) => [name, value]).filter(([, value]) => value !== undefined)),
    clashes: members.flatMap(([, {clashes}]) => clashes),
  };
}

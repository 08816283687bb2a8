// JSON.parse moves keys such as "2026" to the front and drops the last zero of 12.50. Flow files and records must keep
// both, so their objects become Maps and their numbers keep their digits.

class Digits {
  constructor(text) {
    this.text = text;
  }

  toString() {
    return this.text;
  }
}

const TOKEN = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|-?\d[\d.eE+-]*/g;

export function parseExact(json) {
  const marked = json.replace(TOKEN, (token, string, colon) =>
    string ? `"${colon ? 'k' : 's'}${token.slice(1)}` : `"n${token}"`);
  return JSON.parse(marked, (_, value) => {
    if (typeof value === 'string') {
      return value[0] === 'n' ? new Digits(value.slice(1)) : value.slice(1);
    }
    return value === null || typeof value !== 'object' || Array.isArray(value)
      ? value
      : new Map(Object.entries(value).map(([key, member]) => [key.slice(1), member]));
  });
}

export function stringifyExact(value) {
  if (value instanceof Digits) {
    return value.text;
  } else if (Array.isArray(value)) {
    return `[${value.map(stringifyExact).join(', ')}]`;
  } else if (value === null || typeof value !== 'object') {
    return JSON.stringify(value);
  }
  const members = [...value instanceof Map ? value : Object.entries(value)]
    .filter(([, member]) => member !== undefined)
    .map(([key, member]) => `${JSON.stringify(key)}: ${stringifyExact(member)}`);
  return `{${members.join(', ')}}`;
}

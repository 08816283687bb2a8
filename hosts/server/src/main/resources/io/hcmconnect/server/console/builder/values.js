// A list of values as text, one a line, as people paste it.

const QUOTED = /^(["'])(.*)\1$/;

/** A line of several IDs or addresses is split too. 'New York' stays whole, and so does anything in quotes. */
export function valuesIn(text) {
  return text.split(/[\r\n\t]+/).map(line => line.trim()).filter(Boolean).flatMap(line => {
    const parts = line.split(/[\s,;]+/).filter(Boolean);
    const whole = QUOTED.exec(line);
    const areIds = parts.every(part => /[\d@]/.test(part) && (!whole || QUOTED.test(part)));
    return (areIds ? parts : [line]).map(value => value.replace(QUOTED, '$2'));
  });
}

export function linesOf(values) {
  return values.map(value => valuesIn(value).length === 1 && valuesIn(value)[0] === value ? value : `"${value}"`).join('\n');
}

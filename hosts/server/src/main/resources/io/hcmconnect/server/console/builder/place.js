// Where a flow reads or writes: one of the names that the administrator has set up.
import {h} from '../lib/dom.js';
import {field} from '../ui/form.js';

/** Each group is [the key that names such a place, heading, names]. A 'file' starts with one of its names. */
export function placeField(draft, key, label, groups, redraw) {
  const [kind] = groups.find(([name]) => draft.get(`${key}.${name}`) !== undefined) ?? [];
  const value = kind && draft.get(`${key}.${kind}`);
  const isCurrent = (group, name) => group === kind && (kind === 'file' ? String(value).startsWith(name) : value === name);
  const known = groups.some(([group, , names]) => names.some(name => isCurrent(group, name)));

  function onchange(event) {
    const [group, name] = JSON.parse(event.target.value);
    if (group === kind) {
      draft.set(`${key}.${kind}`, name);
    } else if (!(draft.get(key)?.size > 1) || confirm(`This clears the ${key}’s other settings. Go on?`)) {
      draft.set(key, new Map([[group, name]]));
    }
    redraw();
  }

  return field(label, h('select', {onchange},
    !known && h('option', {selected: true, disabled: true}, value ?? 'Choose…'),
    groups.filter(([, , names]) => names.length).map(([group, heading, names]) => h('optgroup', {label: heading},
      names.map(name => h('option', {value: JSON.stringify([group, name]), selected: isCurrent(group, name)}, name))))),
  groups.every(([, , names]) => !names.length) && 'Your administrator has not set up any yet.');
}

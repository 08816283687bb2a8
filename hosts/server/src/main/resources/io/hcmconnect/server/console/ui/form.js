import {h, uniqueId} from '../lib/dom.js';

export function field(label, control, hint) {
  const help = hint && h('small', {id: uniqueId()}, hint);
  control.id = uniqueId();
  if (help) {
    control.setAttribute('aria-describedby', help.id);
  }
  return h('div.field', h('span', h('label', {for: control.id}, label)), control, help);
}

export function check(label, hint, attributes) {
  return h('label.check', h('input', {type: 'checkbox', ...attributes}), h('span', label, hint && h('small', hint)));
}

/** Each choice is a value or [value, label]. A current value that is not among them is added, so that it shows. */
export function select(choices, current, changed, label) {
  const pairs = choices.map(choice => Array.isArray(choice) ? choice : [choice, choice]);
  if (!pairs.some(([value]) => value === current)) {
    pairs.unshift([current, current || 'Choose…']);
  }
  return h('select', {value: current, 'aria-label': label, onchange: event => changed(event.target.value)},
    pairs.map(([value, text]) => h('option', {value}, text)));
}

export function input(value, changed, attributes) {
  return h('input', {value, autocomplete: 'off', spellcheck: 'false', oninput: event => changed(event.target.value), ...attributes});
}

/** Calls search(text) on Enter, and when the box is emptied. */
export function searchForm(label, search) {
  const box = input('', text => text || search(''), {type: 'search', 'aria-label': label, placeholder: 'Search'});
  const onsubmit = event => {
    event.preventDefault();
    search(box.value.trim());
  };
  return h('form', {role: 'search', 'aria-label': label, onsubmit}, box);
}

export function suggestions(values) {
  return h('datalist', {id: uniqueId()}, values.map(value => h('option', {value})));
}

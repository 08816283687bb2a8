// Edits names and values in place, to any depth: a map, parameters, headers or columns.
import {h, refill} from '../lib/dom.js';
import {addButton, iconButton} from '../ui/icon.js';
import {textBox} from './controls.js';

/**
 * options: noun; nests, whether groups and lists can be added; blank, a new entry's value; attributes of a value's
 * box; or leaf(value, changed, name) for another control.
 */
export function treeEditor(node, changed, options) {
  const {noun, nests, blank = '', attributes, leaf} = options;
  const element = h('div.stack.tight');
  const named = node instanceof Map;
  const entries = () => [...node.entries()];

  function replace(pairs) {
    if (named) {
      node.clear();
      pairs.forEach(([name, value]) => node.set(name, value));
    } else {
      node.splice(0, node.length, ...pairs.map(([, value]) => value));
    }
    changed();
  }

  function rearrange(pairs) {
    replace(pairs);
    show();
  }

  function add(value) {
    let serial = entries().length + 1;
    while (named && node.has(noun + serial)) {
      serial++;
    }
    rearrange([...entries(), [noun + serial, value]]);
    const box = [...element.querySelectorAll(':scope > .line')].at(-1).querySelector('input');
    box?.focus();
    box?.select();
  }

  /** A name that is empty or taken would overwrite another entry, so it is not accepted. */
  function nameBox(name, index) {
    const oninput = () => {
      const wanted = box.value.trim();
      const taken = entries().some(([other], at) => other === wanted && at !== index);
      box.setCustomValidity(taken ? 'This name is taken.' : wanted ? '' : 'Give a name.');
      if (box.reportValidity()) {
        replace(entries().with(index, [wanted, entries()[index][1]]));
      }
    };
    const onblur = () => {
      box.value = entries()[index]?.[0] ?? '';
      box.setCustomValidity('');
    };
    const box = h('input.name', {value: name, 'aria-label': `Name of ${noun} ${index + 1}`, autocomplete: 'off', oninput, onblur});
    return box;
  }

  function row([key, value], index) {
    const name = named ? key : `member ${index + 1}`;
    const set = text => replace(entries().with(index, [entries()[index][0], text]));
    const nested = typeof value === 'object' && value !== null;
    return [
      h('div.line',
        named && nameBox(key, index),
        nested ? h('span.tag', named ? value instanceof Map ? 'group' : 'list' : name) : h('div.value', leaf
          ? leaf(value, set, name)
          : textBox(value ?? '', set, {class: 'code', 'aria-label': `Value of ${noun} ${index + 1}`, ...attributes})),
        Object.assign(iconButton('up', `Move ${name} up`, () =>
          rearrange(entries().toSpliced(index - 1, 2, entries()[index], entries()[index - 1]))), {disabled: !index}),
        iconButton('close', `Remove ${name}`, () => rearrange(entries().toSpliced(index, 1)))),
      nested && h('div.branch', treeEditor(value, changed, options)),
    ];
  }

  function show() {
    refill(element, entries().map(row), h('div.row',
      addButton(`Add a ${noun}`, () => add(blank)),
      nests && [addButton('Group', () => add(new Map())), addButton('List', () => add([]))]));
  }

  show();
  return element;
}

/** The editor of a key that holds 'name: value' lines. */
export function mappingEditor(draft, key, options) {
  const mapping = draft.get(key) instanceof Map ? draft.get(key) : new Map();
  return treeEditor(mapping, () => draft.set(key, mapping), options);
}

// Edits names and values in place, to any depth: a map, parameters, headers or columns.
import {h, refill} from '../lib/dom.js';
import {addButton, iconButton} from '../ui/icon.js';
import {moveButtons, textBox} from './controls.js';
import {freeName} from './selection.js';

/**
 * options: key, the node's own in the flow, by which mistakes find their boxes; noun; nests, whether groups and lists can
 * be added; blank, a new entry's value; attributes of a value's box; or leaf(value, changed, name) for another control.
 */
export function treeEditor(node, changed, options, otherActions) {
  const {rows, adders} = level(node, changed, options);
  return h('div.stack.tight', rows, h('div.row', adders, otherActions));
}

/** A nested level's buttons go on its own line, so that deep trees do not end in a staircase of them. */
function level(node, changed, options, keyOf = () => options.key) {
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
    [...element.querySelectorAll('.value')].forEach(value => value.dispatchEvent(new Event('rekey')));
  }

  function rearrange(pairs) {
    replace(pairs);
    show();
  }

  function add(value) {
    const stem = noun.split(' ').at(-1);
    let serial = entries().length + 1;
    while (named && node.has(stem + serial)) {
      serial++;
    }
    rearrange([...entries(), [stem + serial, value]]);
    const box = [...element.querySelectorAll(':scope > .line')].at(-1).querySelector('input');
    box?.focus();
    box?.select();
  }

  /** A name that is taken would overwrite another entry, so it gets a number. An empty box keeps the name it had. */
  function nameBox(name, index) {
    const note = h('small', {role: 'status'});
    const oninput = () => {
      const wanted = box.value.trim() || name;
      const given = freeName(wanted, entries().toSpliced(index, 1).map(([other]) => other));
      note.textContent = given === wanted ? '' : `${wanted} is taken, so this one is ${given}.`;
      replace(entries().with(index, [given, entries()[index][1]]));
    };
    const onblur = () => name = box.value = entries()[index]?.[0] ?? '';
    const box = h('input', {value: name, 'aria-label': `Name of ${noun} ${index + 1}`, autocomplete: 'off', oninput, onblur});
    return h('div.name', box, note);
  }

  function row([key, value], index) {
    const name = named ? key : `member ${index + 1}`;
    const set = text => replace(entries().with(index, [entries()[index][0], text]));
    const ownKey = () => named ? `${keyOf()}.${entries()[index]?.[0]}` : keyOf();
    const nested = typeof value === 'object' && value !== null && level(value, changed, options, ownKey);
    const keyed = named && {'data-key': ownKey(), onrekey: event => event.target.dataset.key = ownKey()};
    return [
      h('div.line',
        named && nameBox(key, index),
        nested
          ? [h('span.tag', named ? kindOf(value) : name), h('div.row.adders', {role: 'group', 'aria-label': `Add to ${name}`}, nested.adders)]
          : h('div.value', {...keyed}, leaf?.(value, set, name)
            ?? textBox(value ?? '', set, {class: 'code', 'aria-label': `Value of ${noun} ${index + 1}`, ...attributes})),
        moveButtons(name, index, entries().length, reorder => rearrange(reorder(entries()))),
        iconButton('close', `Remove ${name}`, () => rearrange(entries().toSpliced(index, 1)))),
      nested && h('div.branch', nested.rows),
    ];
  }

  function show() {
    refill(element, entries().map(row));
  }

  show();
  return {
    rows: element,
    adders: [
      addButton(`Add a ${noun}`, () => add(blank)),
      nests && [addButton('Group', () => add(new Map())), addButton('List', () => add([]))],
    ],
  };
}

function kindOf(node) {
  return node instanceof Map ? 'group' : 'list';
}

/** The editor of a key that holds 'name: value' lines. */
export function mappingEditor(draft, key, options, otherActions) {
  const mapping = draft.get(key) instanceof Map ? draft.get(key) : new Map();
  return treeEditor(mapping, () => draft.set(key, mapping), {...options, key}, otherActions);
}

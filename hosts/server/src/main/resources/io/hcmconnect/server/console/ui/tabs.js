import {fill, h, uniqueId} from '../lib/dom.js';

const MOVES = {ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1};

/** Each tab is {id, label, content()}. Gives the list of tabs and the panel, for the caller to place. */
export function tabs(className, label, entries, selected = () => {}) {
  const panel = h('div', {role: 'tabpanel', id: uniqueId()});
  const buttons = entries.map((entry, index) => h('button', {
    role: 'tab',
    id: uniqueId(),
    'aria-controls': panel.id,
    onclick: () => select(entry.id),
    onkeydown: event => {
      if (event.key in MOVES) {
        event.preventDefault();
        buttons.at((index + MOVES[event.key]) % buttons.length).focus();
      }
    },
  }, entry.label));

  function select(id) {
    const index = Math.max(0, entries.findIndex(entry => entry.id === id));
    buttons.forEach((button, at) => {
      button.ariaSelected = String(at === index);
      button.tabIndex = at === index ? 0 : -1;
    });
    panel.setAttribute('aria-labelledby', buttons[index].id);
    selected(entries[index].id);
    fill(panel, entries[index].content());
    return buttons[index];
  }

  return {list: h('div', {class: className, role: 'tablist', 'aria-label': label}, buttons), panel, select};
}

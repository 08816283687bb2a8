// The order of the source's records.
import {h, refill} from '../lib/dom.js';
import {select} from '../ui/form.js';
import {addButton, iconButton} from '../ui/icon.js';
import {pickField} from './finder.js';

const KEY = 'source.orderBy';
const DIRECTIONS = [['', 'Ascending'], [' desc', 'Descending']];

export function sortEditor(draft, object) {
  const element = h('div.stack.tight');
  const terms = draft.list(KEY).flatMap(text => text.match(/(?:"[^"]*"|[^,])+/g) ?? []).map(term => ({
    path: term.trim().replace(/\s+(asc|desc)$/i, ''),
    direction: /\sdesc$/i.test(term.trim()) ? ' desc' : '',
  }));

  function change(edit) {
    edit();
    draft.set(KEY, terms.map(term => term.path + term.direction).join(', '));
    show();
  }

  async function pick(use) {
    const field = await pickField(object, 'sort', 'Sort by');
    if (field) {
      change(() => use(field.path));
    }
  }

  function show() {
    refill(element,
      terms.map((term, index) => h('div.line',
        h('button.name', {title: term.path, onclick: () => pick(path => term.path = path)}, term.path),
        select(DIRECTIONS, term.direction, direction => change(() => term.direction = direction), `Direction for ${term.path}`),
        iconButton('close', `Do not sort by ${term.path}`, () => change(() => terms.splice(index, 1))))),
      h('div', addButton(terms.length ? 'Then by' : 'Sort by a field', () => pick(path => terms.push({path, direction: ''})))));
  }

  show();
  return element;
}

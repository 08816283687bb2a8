import {h} from '../lib/dom.js';
import {number} from '../lib/format.js';
import {icon} from './icon.js';
import {region} from './states.js';

/**
 * Shows one page at a time, so the document stays small however long the list is.
 * read(cursor) promises {items, next, total}. The element's restart() goes back to the first page,
 * and its reload() reads the current one again.
 */
export function pages(read, render, none) {
  const element = region();
  let current;
  const show = trail => element.load(async () => {
    current = trail;
    const {cursor, skipped} = trail.at(-1);
    const {items, next, total} = await read(cursor);
    if (!items.length) {
      return trail.length === 1 ? none() : show(trail.slice(0, -1));
    }
    const through = skipped + items.length;
    return [render(items), (trail.length > 1 || next != null) && h('div.pager.row.spread',
      h('small', {role: 'status'}, `${number(skipped + 1)}–${number(through)}`, total != null && ` of ${number(total)}`),
      h('div.row',
        h('button.quiet', {type: 'button', disabled: trail.length === 1, onclick: () => show(trail.slice(0, -1))},
          icon('left'), 'Previous'),
        h('button.quiet', {type: 'button', disabled: next == null, onclick: () => show([...trail, {cursor: next, skipped: through}])},
          'Next', icon('right'))))];
  });
  element.restart = () => show([{skipped: 0}]);
  element.reload = () => show(current);
  element.restart();
  return element;
}

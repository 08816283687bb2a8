import {h} from '../lib/dom.js';

/** Each column is [heading, cell(row), classes]. */
export function table(label, columns, rows) {
  return h('div.scroll', {role: 'region', 'aria-label': label, tabindex: 0},
    h('table',
      h('thead', h('tr', columns.map(([heading, , classes]) => h('th', {scope: 'col', class: classes}, heading)))),
      h('tbody', rows.map(row => h('tr', columns.map(([, cell, classes]) =>
        h('td', {class: classes}, cell(row) ?? h('span.muted', '–'))))))));
}

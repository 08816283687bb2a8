import {h} from '../lib/dom.js';

/** Each tile is [label, value, detail, tone]. */
export function tiles(...entries) {
  return h('dl.tiles', entries.map(([label, value, detail, tone]) =>
    h('div.card.tile', {class: tone}, h('dt', label), h('dd', h('strong', value), h('small', detail)))));
}

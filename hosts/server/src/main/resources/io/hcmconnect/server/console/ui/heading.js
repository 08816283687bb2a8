import {h} from '../lib/dom.js';
import {icon} from './icon.js';

/** back is [label, address]. */
export function heading({title, status, back, text, actions}) {
  return h('div.heading',
    h('div',
      back && h('a.back', {href: back[1]}, icon('left'), back[0]),
      h('div.row', h('h1', title), status),
      text && h('p.muted', text)),
    h('div.row', actions));
}

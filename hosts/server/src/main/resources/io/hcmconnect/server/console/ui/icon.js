import {h, svg} from '../lib/dom.js';

const PATHS = {
  alert: 'M12 3 2 20h20zM12 10v4M12 17v.1',
  arrow: 'M4 12h16M14 6l6 6-6 6',
  check: 'M4 13l5 5L20 6',
  close: 'M6 6l12 12M18 6 6 18',
  clock: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 7v5l3 2',
  down: 'M12 5v14M6 13l6 6 6-6',
  download: 'M12 4v11M7 10l5 5 5-5M4 20h16',
  edit: 'M4 20l1-5L16 4l4 4L9 19zM14 6l4 4',
  flow: 'M3 15h6v6H3zM15 3h6v6h-6zM6 15v-3h12V9',
  folder: 'M3 5h6l2 3h10v11H3z',
  left: 'M15 5l-7 7 7 7',
  lock: 'M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0v4',
  pause: 'M8 5v14M16 5v14',
  play: 'M7 4v16l13-8z',
  plug: 'M9 3v5M15 3v5M6 8h12v3a6 6 0 0 1-12 0zM12 17v4',
  plus: 'M12 5v14M5 12h14',
  retry: 'M20 4v5h-5M20 9a8.5 8.5 0 1 0 .3 5',
  right: 'M9 5l7 7-7 7',
  search: 'M11 4a7 7 0 1 0 0 14 7 7 0 0 0 0-14M16 16l5 5',
  send: 'M21 3 3 10l7 4 4 7zM21 3 10 14',
  stop: 'M6 6h12v12H6z',
  table: 'M3 5h18v14H3zM3 10h18M10 10v9',
  tag: 'M3 4h8l10 10-7 7L3 11zM7.5 8.5v.1',
  trash: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13',
  upload: 'M12 16V5M7 10l5-5 5 5M4 20h16',
  up: 'M12 19V5M6 11l6-6 6 6',
};

export function icon(name) {
  return svg('svg.icon', {viewBox: '0 0 24 24', 'aria-hidden': 'true'}, svg('path', {d: PATHS[name]}));
}

export function iconButton(name, label, onclick, disabled) {
  return h('button.quiet', {type: 'button', 'aria-label': label, title: label, onclick, disabled}, icon(name));
}

export function addButton(label, onclick) {
  return h('button.quiet.accent', {type: 'button', onclick}, icon('plus'), label);
}

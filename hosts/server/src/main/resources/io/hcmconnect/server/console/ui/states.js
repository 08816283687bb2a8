// What a part of a page shows while it waits, when it has nothing, and when it has failed.
import {fill, h, refill} from '../lib/dom.js';
import {icon} from './icon.js';

export function loading(lines = 4) {
  return h('div.skeleton', {role: 'status'}, h('span.unseen', 'Loading'), Array.from({length: lines}, () => h('i')));
}

export function empty(symbol, title, text, action) {
  return h('div.state.busy', icon(symbol), h('h2', title), text && h('p', text), action);
}

export function failure(error, retry) {
  const title = {403: 'You are not allowed to do this', 404: 'Not found'}[error.status];
  return h('div.state.bad', {role: 'alert'},
    icon(error.status === 403 ? 'lock' : 'alert'),
    h('h2', title ?? (error.mistakes?.length ? 'The flow needs mending first' : 'That did not work')),
    h('p', error.mistakes?.length ? error.mistakes.map(mistakeText).join('\n') : error.message),
    title ? h('a.button', {href: '#/flows'}, 'Show the flows') : h('button', {type: 'button', onclick: retry}, 'Try again'));
}

export function problem(error) {
  return mistakeList(error.mistakes) ?? h('p.note.bad', {role: 'alert'}, error.message);
}

export function mistakeList(mistakes) {
  return mistakes?.length ? h('div.note.bad', {role: 'alert'}, h('ul', mistakes.map(one => h('li', mistakeText(one))))) : undefined;
}

function mistakeText({key, problem: text}) {
  return key ? `${key}: ${text}` : text;
}

/** An element whose load(make) shows what make promises. Of overlapping loads, only the last shows. */
export function region() {
  const element = h('div');
  let latest;
  element.load = async make => {
    const turn = latest = Symbol();
    element.ariaBusy = 'true';
    if (!element.firstChild || element.firstChild.matches('.state')) {
      fill(element, loading());
    }
    const content = await make().catch(error => failure(error, () => element.load(make)));
    if (turn === latest) {
      element.ariaBusy = null;
      refill(element, content);
    }
  };
  return element;
}

export function loaded(make) {
  const element = region();
  element.load(make);
  return element;
}

import {fill, h} from '../lib/dom.js';
import {iconButton} from './icon.js';
import {problem} from './states.js';

/** Opens content(done) above the page. Promises what done is given, or nothing if the user closes it. */
export function dialog(title, content) {
  return new Promise(resolve => {
    let result;
    const done = value => {
      result = value;
      element.close();
    };
    const onclose = () => {
      element.remove();
      resolve(result);
    };
    const element = h('dialog', {'aria-label': title, onclose},
      h('div.card-head.row.spread', h('h2', title), iconButton('close', 'Close', () => done())),
      h('div.padded', content(done)));
    document.body.append(element);
    element.showModal();
    element.querySelector('.padded :is(input, textarea, .primary):not(details *)')?.focus();
  });
}

/** A form that stays open, with the reason, if submit fails. */
export function formDialog(title, action, fields, submit) {
  return dialog(title, done => {
    const outcome = h('div');
    const button = h('button.primary', action);
    const onsubmit = async event => {
      event.preventDefault();
      button.disabled = true;
      await submit().then(done, error => fill(outcome, problem(error)));
      button.disabled = false;
    };
    return h('form.stack', {onsubmit}, fields, outcome,
      h('div.row', button, h('button', {type: 'button', onclick: () => done()}, 'Cancel')));
  });
}

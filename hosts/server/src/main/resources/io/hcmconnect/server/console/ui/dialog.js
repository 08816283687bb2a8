import {fill, focusKeeper, h} from '../lib/dom.js';
import {iconButton} from './icon.js';
import {problem} from './states.js';

/**
 * Opens content(done) above the page. Promises what done is given, or nothing if the user closes it.
 * It stays open while busy() holds.
 */
export function dialog(title, content, busy = () => false) {
  return new Promise(resolve => {
    let result;
    const restoreFocus = focusKeeper(document.querySelector('main'));
    const done = value => {
      result = value;
      element.close();
    };
    const onclose = () => {
      element.remove();
      // The page may have been drawn anew meanwhile, without the button that the browser would go back to.
      if (document.activeElement === document.body) {
        restoreFocus();
      }
      resolve(result);
    };
    const onkeydown = event => event.key === 'Escape' && busy() && event.preventDefault();
    const element = h('dialog', {'aria-label': title, onclose, onkeydown},
      h('div.card-head.row.spread', h('h2', title), iconButton('close', 'Close', () => busy() || done())),
      h('div.padded', content(done)));
    document.body.append(element);
    element.showModal();
    element.querySelector('.padded :is(input, textarea, .primary:not(.danger), .cancel):not(details *)')?.focus();
  });
}

/**
 * A form that stays open, with the reason, if submit fails. The action is a label or a button.
 * A request that has left cannot be called back, so the form cannot be cancelled then, and its outcome is always promised.
 */
export async function formDialog(title, action, fields, submit) {
  let pending;
  const result = await dialog(title, done => {
    const outcome = h('div');
    const button = action instanceof Node ? action : h('button.primary', action);
    const cancel = h('button.cancel', {type: 'button', onclick: () => done()}, 'Cancel');
    const wait = busy => {
      button.ariaDisabled = String(busy);
      cancel.disabled = busy;
    };
    const onsubmit = async event => {
      event.preventDefault();
      if (!pending) {
        pending = submit();
        wait(true);
        fill(outcome, h('p.muted', {role: 'status'}, 'Waiting for the server…'));
        await pending.then(done, error => fill(outcome, problem(error)));
        pending = undefined;
        wait(false);
      }
    };
    return h('form.stack', {onsubmit}, fields, outcome, h('div.row', button, cancel));
  }, () => Boolean(pending));
  return result ?? pending?.catch(error => alert(error.message));
}

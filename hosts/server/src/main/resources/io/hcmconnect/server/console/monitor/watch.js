import {fill, h} from '../lib/dom.js';

const EVERY = 5000;

/**
 * Reads again every few seconds until the page is left. The notice says when what is shown has gone stale.
 * Relative times age, so unchanged data is shown anew once a minute.
 */
export function watch(signal, first, read, show) {
  const notice = h('div', {role: 'status'});
  const stamp = data => JSON.stringify([data, new Date().getMinutes()]);
  let shown = stamp(first);
  let timer;

  async function refresh() {
    if (!document.hidden) {
      try {
        const data = await read();
        fill(notice);
        if (stamp(data) !== shown && !signal.aborted) {
          shown = stamp(data);
          show(data);
        }
      } catch (error) {
        fill(notice, h('p.note.warn', `This page may be out of date. ${error.message}`));
      }
    }
    schedule();
  }

  function schedule() {
    clearTimeout(timer);
    timer = setTimeout(() => signal.aborted || refresh(), EVERY);
  }

  schedule();
  return {notice, refresh};
}

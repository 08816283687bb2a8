// Puts each mistake beside the box that it is about.
import {h, uniqueId} from '../lib/dom.js';

/**
 * An element says which key it edits with data-key, and is a box or holds one. Gives the mistakes that have no box on the
 * page, or one that is folded away.
 */
export function markMistakes(panel, mistakes) {
  for (const note of panel.querySelectorAll('.mistake')) {
    note.remove();
  }
  for (const box of panel.querySelectorAll('[aria-errormessage]')) {
    box.removeAttribute('aria-invalid');
    box.removeAttribute('aria-errormessage');
  }
  const holders = [...panel.querySelectorAll('[data-key]')].filter(holder => !holder.closest('details:not([open])'));
  return mistakes.filter(({key, problem}) => {
    const holder = holders.find(candidate => candidate.dataset.key === key);
    if (holder) {
      const box = holder.querySelector('input, textarea, select') ?? holder;
      const note = h('small.mistake', {id: uniqueId(), role: 'alert'}, problem[0].toUpperCase() + problem.slice(1));
      box.after(note);
      box.setAttribute('aria-invalid', 'true');
      box.setAttribute('aria-errormessage', note.id);
    }
    return !holder;
  });
}

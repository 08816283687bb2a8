// The copies that a run has kept of its files, which can go again.
import {path, post} from '../lib/api.js';
import {fill, h} from '../lib/dom.js';
import {count} from '../lib/format.js';
import {formDialog} from '../ui/dialog.js';
import {icon} from '../ui/icon.js';

// A flow that writes a file for each record can have thousands.
const SHOWN = 20;

export function keptFiles({run, flow}, files) {
  const outcome = h('div', {role: 'status'});
  const reissue = async () => {
    const sent = await formDialog(`Re-issue ${count(files.length, 'file')} of run ${run}`, 'Re-issue',
      h('p', 'The same bytes go to the target again, under the same names. The source is not read, and no file is replaced.'),
      () => post(path`flows/${flow}/reissue`, {run}));
    if (sent) {
      fill(outcome, h('div.note.good', firstOf(sent.files)));
    }
  };
  return h('section.card.padded.stack.tight',
    h('div.row.spread', h('h2', 'Kept files'), h('button', {onclick: reissue}, icon('send'), 'Re-issue')),
    h('div', firstOf(files)),
    outcome);
}

function firstOf(lines) {
  return [lines.slice(0, SHOWN).map(line => h('p', line)), lines.length > SHOWN && h('p', `and ${count(lines.length - SHOWN, 'more file')}`)];
}

// Saving: first what stands in its way and what it will lead to, and only then the file.
import {fill, h} from '../lib/dom.js';
import {count, number} from '../lib/format.js';
import {dialog} from '../ui/dialog.js';
import {loading} from '../ui/states.js';

/** Promises whether the draft was saved. It was not if the user has turned back. */
export async function saveDraft(draft) {
  if (await draft.confirmSave() && !draft.unsaved) {
    return true;
  }
  await draft.readable();
  const conflict = await draft.conflict();
  if (conflict && !await settleConflict(draft, conflict)) {
    return false;
  }
  await draft.requireRight();
  const answers = await dialog('Before you save', done => review(draft, done));
  if (answers instanceof Error) {
    throw answers;
  } else if (answers) {
    await draft.save(answers);
  }
  return Boolean(answers);
}

async function settleConflict(draft, {file, clashes}) {
  const choice = await dialog(file ? 'Somebody has changed this flow' : 'This flow has been deleted', done => h('div.stack',
    h('p', file ? 'Its file is no longer as it was when you opened it.' : 'Its file is gone, and your draft is still here.'),
    clashes.length > 0 && h('p.note.warn', `You have both changed ${clashes.join(', ')}. There your version counts.`),
    file && h('details', h('summary', 'The file as it is now'), h('pre.file', {tabindex: 0}, file.text)),
    h('div.row',
      file?.document && h('button.primary', {onclick: () => done('both')}, 'Keep their changes and mine'),
      h(file?.document ? 'button' : 'button.primary', {onclick: () => done('mine')}, file ? 'Replace theirs' : 'Save it anew'),
      h('button', {onclick: () => done()}, 'Cancel'))));
  if (choice) {
    draft.rebase(file, choice === 'both');
  }
  return Boolean(choice);
}

function review(draft, done) {
  const element = h('div.stack.review');
  const back = label => h('button', {onclick: () => done()}, label);

  function show(...content) {
    fill(element, content).querySelector('.primary, .row:last-child button').focus();
  }

  async function load(renamedFrom) {
    show(h('p.muted', 'Trying the next run against what has been sent so far. Nothing is sent.'), loading(3), h('div.row', back('Cancel')));
    const found = await draft.ask('review', {renamedFrom}).catch(error => done(error));
    if (found?.formerNames.length) {
      show(h('p', `Is this a flow that has run before? ${found.formerNames.join(' and ')} had this name or this source, and is gone.`),
        h('p.muted', 'A renamed flow goes on from where it was. A new one sends everything.'),
        h('div.row',
          h('button.primary', {onclick: () => load('none')}, 'It is a new flow'),
          found.formerNames.map(name => h('button', {onclick: () => load(name)}, `It is ${name}, renamed`)),
          back('Cancel')));
    } else if (found?.refusals.length) {
      show(h('div.note.bad', {role: 'alert'}, h('b', 'It cannot be saved, because its next run would fail.'), found.refusals.map(text => h('p', text))),
        h('div.row', back('Back to the draft')));
    } else if (found) {
      const answers = {renamedFrom: found.renamedFrom ?? renamedFrom, newBaseline: found.newBaseline};
      show(h('div.stack', {role: 'status'}, consequences(found)),
        h('div.row', h('button.primary', {onclick: () => done(answers)}, 'Confirm and save'), back('Cancel')));
    }
  }

  load();
  return element;
}

function consequences({renamedFrom, newBaseline, warnings, nextRun}) {
  const note = (tone, title, text) => h(`p.note.${tone}`, h('b', `${title} `), text);
  return [
    renamedFrom && note('busy', `This is ${renamedFrom}, renamed.`, 'It keeps its runs, and goes on from what it has sent.'),
    newBaseline && note('warn', 'It needs a new baseline.', 'Saving makes its next run start again from the source as it is, and send only what differs.'),
    nextRun?.newTarget && note('warn', 'The target is new.', `It is sent all that it lacks.${nextRun.first ? '' : ' What the old one has stays there.'}`),
    nextRun?.held && note('warn', 'The run would be held for approval.', nextRun.held),
    nextRun && effects(nextRun),
    warnings.map(text => h('p.note.warn', text)),
  ];
}

function effects({first, sendsUnchanged, counts, affected, parked}) {
  const lines = [
    ['Send for the first time', counts.created, affected.created],
    ['Send again', counts.updated, affected.updated],
    ['Delete', counts.deleted, affected.deleted, 'bad'],
    ['Leave out of the export', affected.leftOutCount, affected.leftOut, 'bad'],
    ['Hold', counts.held, affected.held, 'warn'],
    ['Park', counts.parked, parked.slice(0, 3).map(({key, name = key, reason}) => `${name} (${reason})`), 'warn'],
    ['Leave unchanged', counts.unchanged, []],
  ].filter(([, total]) => total);
  return h('div.stack.tight',
    h('h3', `Its ${first ? 'first' : 'next'} run would${lines.length ? '' : ' send nothing'}`),
    h('dl', lines.map(([label, total, names, tone]) => [
      h('dt', label),
      h('dd', h(tone ? `span.toned.${tone}` : 'b', count(total, 'record')), names.length > 0 && h('small', listed(names, total))),
    ])),
    h('small', sendsUnchanged && !first && 'This flow sends every record on each run. ', 'This goes by the source as it is now.'));
}

function listed(names, total) {
  return names.join(', ') + (total > names.length ? ` and ${number(total - names.length)} more` : '');
}

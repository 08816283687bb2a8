// The builder's frame: its steps, the server's verdict on each, the preview, and saving.
import {get, path} from '../lib/api.js';
import {fill, h} from '../lib/dom.js';
import {count} from '../lib/format.js';
import {heading} from '../ui/heading.js';
import {icon} from '../ui/icon.js';
import {empty, loaded, mistakeList, problem} from '../ui/states.js';
import {tabs} from '../ui/tabs.js';
import {calculateStep} from './calculate.js';
import {Draft} from './draft.js';
import {fieldsStep} from './fields.js';
import {fileStep} from './file.js';
import {filterStep} from './filter.js';
import {markMistakes} from './marks.js';
import {previewCard} from './preview.js';
import {saveDraft} from './save.js';
import {scheduleStep} from './schedule.js';
import {sourceStep} from './source.js';
import {targetStep} from './target.js';

// A mistake belongs to the step with the longest key that it starts with.
const STEPS = [
  {id: 'Source', view: sourceStep, keys: ['name', 'description', 'source']},
  {id: 'Fields', view: fieldsStep, keys: ['source.select', 'source.join', 'source.picklists', 'source.columns', 'source.key']},
  {id: 'Filter', view: filterStep, keys: ['source.where', 'source.orderBy']},
  {id: 'Calculate', view: calculateStep, keys: ['map', 'filter', 'rows', 'doneWhen', 'waitUntil', 'params']},
  {id: 'Target', view: targetStep, keys: ['target', 'onDelete', 'onAnnouncement', 'orphans', 'targetKey', 'onError', 'once', 'skipUnchanged', 'brake']},
  {id: 'Schedule', view: scheduleStep, keys: ['schedule', 'timeZone', 'on', 'webhook']},
  {id: 'File', view: fileStep, keys: []},
];
const FILE = STEPS.at(-1);

function stepOf({key = ''}) {
  const fit = step => Math.max(0, ...step.keys.filter(own => `${key}.`.startsWith(`${own}.`)).map(own => own.length));
  return STEPS.reduce((best, step) => fit(step) > fit(best) ? step : best, FILE);
}

export async function builderPage(page, id) {
  const [names, definition] = await Promise.all([get('connections'), id && get(path`flows/${id}/definition`)]);
  const draft = new Draft(definition);
  page.unsaved = () => draft.unsaved;

  // What a new flow merely lacks is not held against a step before the user has been through it.
  const passed = new Set(id ? STEPS : [FILE]);
  let current;
  let saving = false;
  const [status, outcome, verdict, foot] = [h('span', {role: 'status'}), h('div'), h('div'), h('div.step-foot.row.spread')];
  const counters = new Map(STEPS.map(step => [step, h('span.badge.bad', {hidden: true})]));
  const saveButton = h('button.primary', {onclick: save}, icon('check'), 'Save');
  const steps = tabs('steps', 'Steps',
    STEPS.map(step => ({id: step.id, label: [step.id, counters.get(step)], content: () => loaded(() => open(step))})), enter);

  async function open(step) {
    if (step !== FILE && !await draft.readable()) {
      return empty('alert', 'The file cannot be read', 'Mend its text first.',
        h('button', {onclick: () => steps.select(FILE.id)}, 'Show the file'));
    }
    const redraw = () => loading.load(() => open(step));
    const loading = steps.panel.firstChild;
    const view = h('div.stack', await step.view({draft, names, redraw, go: steps.select}));
    // Its boxes can be marked only once they are on the page.
    setTimeout(showVerdict);
    return view;
  }

  function enter(stepId) {
    passed.add(current);
    current = STEPS.find(step => step.id === stepId);
    const [before, after] = [-1, 1].map(distance => STEPS[STEPS.indexOf(current) + distance]);
    fill(foot,
      before ? h('button.quiet', {onclick: () => move(before)}, icon('left'), before.id) : h('span'),
      after
        ? h('button', {onclick: () => move(after)}, `Next: ${after.id}`, icon('right'))
        : h('button.primary', {onclick: save}, icon('check'), 'Save'));
    showVerdict();
  }

  function move(step) {
    steps.select(step.id).focus();
    scrollTo(0, 0);
  }

  function showVerdict() {
    const all = draft.checked.mistakes;
    const due = all.filter(mistake => passed.has(stepOf(mistake)) || typeof draft.get(mistake.key) === 'string');
    for (const [step, counter] of counters) {
      const own = due.filter(mistake => stepOf(mistake) === step).length;
      fill(counter, own, h('span.unseen', ' to mend')).hidden = !own;
    }
    fill(verdict, mistakeList(current === FILE
      ? all.map(mistake => ({...mistake, key: [mistake.line && `Line ${mistake.line}`, mistake.key].filter(Boolean).join(', ')}))
      : markMistakes(steps.panel, due.filter(mistake => !mistake.key || stepOf(mistake) === current))));
    if (due.length) {
      fill(status, h('span.badge.bad', count(due.length, 'mistake')));
    } else if (all.length || !draft.checked.text) {
      fill(status, h('span.badge.neutral', 'Draft'));
    } else {
      fill(status, h('span.badge.good', draft.unsaved ? 'Ready to save' : 'No changes'));
    }
  }

  async function save() {
    if (saving) {
      return;
    }
    saving = true;
    const {version} = draft;
    fill(outcome);
    try {
      if (await saveDraft(draft) && !page.signal.aborted && !draft.unsaved) {
        location.hash = path`#/flows/${draft.id}`;
      }
    } catch (error) {
      STEPS.forEach(step => passed.add(step));
      showVerdict();
      fill(outcome, h('div.stack.tight',
        h('h2', draft.inDoubt ? 'It is not known whether the flow was saved' : 'The flow was not saved'),
        problem(error),
        draft.inDoubt && h('p.muted', 'Choose Save again once the server answers. It looks first.')));
      scrollTo(0, 0);
    }
    saving = false;
    // After a conflict the draft may hold somebody else's changes.
    if (draft.unsaved && draft.version !== version) {
      steps.select(current.id);
    }
  }

  draft.addEventListener('checked', showVerdict);
  draft.addEventListener('change', () => {
    fill(outcome);
    fill(status, h('span.badge.neutral', 'Checking'));
  });
  steps.select(draft.unreadable ? FILE.id : STEPS[0].id);
  draft.check();
  return h('div.stack',
    heading({
      back: id ? [id, path`#/flows/${id}`] : ['Flows', '#/flows'],
      title: id ? `Edit ${id}` : 'New flow',
      status,
      actions: saveButton,
    }),
    outcome,
    h('div.builder', steps.list,
      h('div.stack', h('section.card', h('div.padded.stack', steps.panel, verdict), foot), previewCard(draft))));
}

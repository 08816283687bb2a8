// The templates that a new flow can start from. The server says which of the folder's names fit each.
import {get, path} from '../lib/api.js';
import {fill, h} from '../lib/dom.js';
import {dialog} from '../ui/dialog.js';
import {field, select} from '../ui/form.js';
import {empty, loaded, problem} from '../ui/states.js';
import {section} from './controls.js';

const LABELS = {source: 'Read from', target: 'Deliver to', encryptTo: 'Encrypt to'};

export async function templateGallery(draft, redraw) {
  const {templates} = await get('templates');

  async function start(template) {
    const flow = await dialog(template.title, done => loaded(() => blanksForm(template, done)));
    if (flow) {
      if (flow.has('timeZone')) {
        flow.set('timeZone', Intl.DateTimeFormat().resolvedOptions().timeZone);
      }
      flow.set('name', draft.get('name') ?? flow.get('name'));
      flow.forEach((value, key) => draft.set(key, value));
      await redraw();
      document.querySelector('[role=tabpanel] input').focus();
      scrollTo(0, 0);
    }
  }

  return [
    section('Start from a template', 'Each is a whole flow, which you can then change.'),
    h('div.templates', templates.map(template =>
      h('button', {onclick: () => start(template)}, h('b', template.title), h('small', template.description)))),
    h('hr'),
    section('Or start from nothing'),
  ];
}

async function blanksForm({id, description, needs}, done) {
  const {blanks} = await get(path`templates/${id}/blanks`);
  const problems = [...new Set(blanks.flatMap(blank => blank.problems))].map(text => h('p.note.warn', text));
  if (blanks.some(blank => !blank.choices.length)) {
    return h('div.stack', empty('lock', 'Something is not set up yet', `This template needs ${needs}. Ask your administrator.`), problems);
  }
  // Of several, none is chosen in advance: one may be the live tenant, and another a test.
  const names = Object.fromEntries(blanks.map(({key, choices}) => [key, choices.length === 1 ? choices[0] : '']));
  const menus = blanks.map(({key, choices}) => field(
    LABELS[key.split('.').findLast(part => LABELS[part])],
    Object.assign(select(choices, names[key], name => names[key] = name), {required: true})));
  const outcome = h('div');
  const onsubmit = event => {
    event.preventDefault();
    get(path`templates/${id}/flow`, names).then(({document}) => done(document), error => fill(outcome, problem(error)));
  };
  requestAnimationFrame(() => menus[0].querySelector('select').focus());
  return h('form.stack', {onsubmit}, h('p.muted', description), menus, problems, outcome, h('div', h('button.primary', 'Use this template')));
}

// Reading only what has changed: which events, how far ahead, and by which pay periods.
import {h} from '../lib/dom.js';
import {words} from '../lib/format.js';
import {check} from '../ui/form.js';
import {checksField, choiceField, optionField, textField} from './controls.js';

const KEY = 'source.changes';
const PERIODS = [['', 'None'], ['monthly', 'Monthly'], ['semimonthly', 'Twice a month'], ['biweekly', 'Every two weeks'], ['weekly', 'Weekly']];
const EVENTS = ['hire', 'rehire', 'termination', 'postponed', 'rescinded', 'change'];

export function feedSettings(draft, object, redraw) {
  const checked = draft.flag(KEY);
  const onchange = ({target}) => {
    draft.set(KEY, target.checked ? 'true' : '');
    if (!target.checked) {
      object.feedOptions.forEach(option => draft.set(`source.options.${option.name}`, ''));
      draft.set('onAnnouncement', '');
    }
    redraw();
  };
  return (checked || object.uses.includes('changes')) && [
    check('Only what has changed', 'The first run reads everything. Later runs go on from the watermark.', {checked, onchange}),
    checked && whichChanges(draft, object, redraw),
  ];
}

function whichChanges(draft, {feedOptions, events, periods}, redraw) {
  const has = name => draft.get(`${KEY}.${name}`) !== undefined;
  const inWeeks = () => /weekly$/.test(draft.get(`${KEY}.period`));
  const fields = h('div.group.stack',
    (events || has('events'))
      && checksField(draft, `${KEY}.events`, 'Only these events', EVENTS.map(name => [name, words(name)]), 'With none ticked, every change is sent.'),
    h('div.columns',
      textField(draft, `${KEY}.since`, 'Start from', 'Instead of a first full read: now, or an instant.'),
      (periods || has('period')) && choiceField(draft, `${KEY}.period`, 'Pay period', PERIODS, 'Each change comes in the period of its effective date.', () => {
        if (!inWeeks()) {
          draft.set(`${KEY}.periodStart`, '');
        }
        redraw();
      }),
      (inWeeks() || has('periodStart')) && textField(draft, `${KEY}.periodStart`, 'First day of any period', undefined, {type: 'date'}),
      textField(draft, `${KEY}.reconcileEvery`, 'Compare everything every', 'Such as 7d, or never.', {placeholder: '7d'}),
      feedOptions.map(option => optionField(draft, 'source.options', option))));
  // Clearing the last of these settings must not turn a feed of changes into a full read.
  for (const type of ['input', 'change']) {
    fields.addEventListener(type, () => draft.get(KEY) ?? draft.set(KEY, 'true'));
  }
  return fields;
}

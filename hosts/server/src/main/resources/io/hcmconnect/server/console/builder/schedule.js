// When the flow runs.
import {fill, h} from '../lib/dom.js';
import {field, input, select, suggestions} from '../ui/form.js';
import {choiceField, codeField, listField, more, section, textField} from './controls.js';

const OFTEN = [['', 'Only on request'], ['*/15 * * * *', 'Every 15 minutes'], ['0 * * * *', 'Every hour']];
// The last three fields of a schedule that has a time of day.
const DAYS = [['* * *', 'Every day'], ['* * 1-5', 'Monday to Friday'], ['* * 1', 'Every Monday'], ['1 * *', 'On the 1st of each month']];
// The server gives the times as the flow's zone has them, so they are shown as they come.
const WALL_CLOCK = new Intl.DateTimeFormat('en-GB', {dateStyle: 'full', timeStyle: 'short', timeZone: 'UTC'});

export function scheduleStep({draft, names}) {
  const zones = suggestions(['UTC', ...Intl.supportedValuesOf('timeZone')]);
  const [simple, coming] = [h('div.columns'), h('div', {role: 'status'})];
  const cron = codeField(draft, 'schedule', 'As cron', 'Minute, hour, day, month and weekday.');
  const zone = textField(draft, 'timeZone', 'Time zone', 'Also decides what today is.', {list: zones.id, placeholder: 'UTC'});

  function set(schedule) {
    draft.set('schedule', cron.querySelector('input').value = schedule);
    if (schedule && !draft.get('timeZone')) {
      draft.set('timeZone', zone.querySelector('input').value = Intl.DateTimeFormat().resolvedOptions().timeZone);
    }
  }

  function showSimple() {
    const schedule = draft.get('schedule') ?? '';
    const [, minute = '0', hour = '6', rest] = /^(\d+) (\d+) (.*)$/.exec(schedule) ?? [];
    const days = DAYS.find(([value]) => value === rest)?.[0];
    const choice = days ?? OFTEN.find(([value]) => value === schedule)?.[0] ?? 'Custom';
    const at = text => text && set(`${text.split(':').slice(0, 2).reverse().map(Number).join(' ')} ${days}`);
    fill(simple,
      field('Run', select([...OFTEN, ...DAYS], choice, value => {
        set(DAYS.some(([fields]) => fields === value) ? `${minute} ${hour} ${value}` : value);
        showSimple();
        simple.querySelector('select').focus();
      })),
      days && field('At', input(`${hour.padStart(2, '0')}:${minute.padStart(2, '0')}`, at, {type: 'time'})));
  }

  function showComing() {
    const {nextRunsInZone: times = []} = draft.checked;
    fill(coming, times.length > 0 && h('div.note.busy', h('b', `Next runs, in ${draft.get('timeZone')}`),
      h('ul', times.map(time => h('li', WALL_CLOCK.format(new Date(`${time}Z`)))))));
  }

  cron.addEventListener('input', showSimple);
  draft.addEventListener('checked', showComing);
  showSimple();
  showComing();
  return [
    section('Schedule', 'Any flow can also be run on request.'),
    simple,
    h('div.columns', zone, cron, zones),
    coming,
    more('Start on an event', draft.get('on'), eventFields(draft)),
    more('Alerts', draft.get('webhook'), h('div.columns',
      choiceField(draft, 'webhook', 'Webhook', [['', 'None'], ...names.services], 'It hears of failed runs and newly parked records.'))),
  ];
}

function eventFields(draft) {
  const short = draft.get('on') !== undefined && !(draft.get('on') instanceof Map);
  return h('div.columns.pair',
    listField(draft, short ? 'on' : 'on.events', 'Types of event', 'As the source pushes them, with commas.'),
    !short && textField(draft, 'on.employeeId', 'Key with the employee’s ID', 'If it is not named like the source’s ID field.'));
}

// What a flow's page says first: why the flow is not simply running.
import {h} from '../lib/dom.js';
import {count, time} from '../lib/format.js';
import {mistakeList} from '../ui/states.js';

export function notes({mistakes, failedRun, heldRun, paused, retryAt, overdue, waitingEvents}) {
  return [
    mistakeList(mistakes),
    failedRun && h('p.note.bad',
      h('b', h('a', {href: `#/runs/${failedRun.run}`}, `Run ${failedRun.run}`), ' failed. '), failedRun.failure,
      retryAt && ['\nIt is tried again at ', time(retryAt), '.']),
    heldRun && h('p.note.warn', h('b', `Run ${heldRun.run} is held. `), heldRun.failure,
      '\nIf that is right, approve it. If not, mend the cause and run the flow again.'),
    paused && h('p.note.neutral', h('b', `Paused by ${paused.by}, `, time(paused.at), '. '), 'It runs only by hand until it is resumed.'),
    overdue && h('p.note.warn', h('b', 'Overdue. '), 'A scheduled run should have ended by now.'),
    waitingEvents > 0 && h('p.note.warn', h('b', `${count(waitingEvents, 'event')} not sent yet. `), 'The reason is under Events.'),
  ];
}

// Calls to the JSON API. A failure is thrown with the server's own words.
import {parseExact, stringifyExact} from './exact.js';

export class Failure extends Error {
  constructor(status, {error, mistakes = []}) {
    super(error);
    this.status = status;
    this.mistakes = mistakes;
  }
}

/** A tag for templates that encodes each value: path`flows/${id}`. */
export function path(parts, ...values) {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

export function get(resource, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value != null && value !== '');
  return send('GET', given.length ? `${resource}?${new URLSearchParams(given)}` : resource);
}

export function post(resource, body) {
  return send('POST', resource, body);
}

/** The body is a file, or else goes as JSON. */
export async function send(method, resource, body) {
  const json = body && !(body instanceof Blob);
  let reply;
  let text;
  try {
    reply = await fetch(`api/${resource}`, {
      method,
      headers: {'X-Requested-With': 'console', ...json && {'Content-Type': 'application/json'}},
      body: json ? stringifyExact(body) : body,
    });
    text = await reply.text();
  } catch {
    throw new Failure(0, {error: 'The server does not answer.'});
  }
  if (reply.status === 401) {
    dispatchEvent(new Event('signedout'));
    throw new Failure(401, {error: 'You are signed out. Sign in again in another tab, then go on here.'});
  }
  const answer = reply.headers.get('Content-Type')?.includes('json') ? JSON.parse(text) : {};
  if (!reply.ok) {
    throw new Failure(reply.status, {error: `The server answered ${reply.status}.`, ...answer});
  }
  for (const key of ['document', 'rows'].filter(key => key in answer)) {
    answer[key] = parseExact(text).get(key);
  }
  return answer;
}

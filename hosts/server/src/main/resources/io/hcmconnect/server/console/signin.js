// A stranger is served no other script, so this one imports nothing.
const form = document.querySelector('form');
const alert = form.querySelector('[role=alert]');
const button = form.querySelector('button');

const session = (method, body) => fetch('api/session', {
  method,
  headers: {'Content-Type': 'application/json', 'X-Requested-With': 'console'},
  body: JSON.stringify(body),
});

form.addEventListener('submit', async event => {
  event.preventDefault();
  alert.hidden = true;
  button.disabled = true;
  try {
    const reply = await session('POST', {name: form.elements.user.value.trim(), password: form.elements.password.value});
    const {name, role, error} = await reply.json();
    if (role === 'sender') {
      await session('DELETE');
    } else if (reply.ok) {
      location.replace(`./${location.hash}`);
      return;
    }
    alert.textContent = error ?? `${name} may only push events. Sign in as an operator or a builder.`;
  } catch {
    alert.textContent = 'The server does not answer.';
  }
  alert.hidden = false;
  button.disabled = false;
  form.elements.password.select();
});

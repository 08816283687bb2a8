// A stranger is served no other script, so this one imports nothing.
const form = document.querySelector('form');
const alert = form.querySelector('[role=alert]');
const button = form.querySelector('button');

form.addEventListener('submit', async event => {
  event.preventDefault();
  alert.hidden = true;
  button.disabled = true;
  try {
    const reply = await fetch('api/session', {
      method: 'POST',
      headers: {'Content-Type': 'application/json', 'X-Requested-With': 'console'},
      body: JSON.stringify({name: form.elements.user.value.trim(), password: form.elements.password.value}),
    });
    if (reply.ok) {
      location.replace(`./${location.hash}`);
      return;
    }
    alert.textContent = (await reply.json()).error;
  } catch {
    alert.textContent = 'The server does not answer.';
  }
  alert.hidden = false;
  button.disabled = false;
  form.elements.password.select();
});

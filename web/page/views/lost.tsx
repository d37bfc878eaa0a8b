// An address that cannot be opened. It says why, shows no answer, and lets the fault be mended.

import { type BadAddress, partsOf } from "../state/address";
import { sentence } from "../words";

export function Lost({ fault: { key, text, message } }: { fault: BadAddress }) {
  function retry(mended: string) {
    const parts = partsOf(location.hash);
    if (mended.trim()) parts.set(key, mended);
    else parts.delete(key);
    location.hash = parts.toString();
  }
  return (
    <form
      class="lost card"
      onSubmit={(event) => {
        event.preventDefault();
        retry(new FormData(event.currentTarget).get("mended") as string);
      }}
    >
      <h2>This address cannot be opened</h2>
      <div class="field">
        <label for="mended">The “{key}” in the address</label>
        <input key={key + text} id="mended" name="mended" defaultValue={text} aria-invalid />
        <p class="problem" role="alert">
          {sentence(message)}
        </p>
      </div>
      <div class="row">
        <button class="button primary">Try again</button>
        <button type="button" class="button" onClick={() => retry("")}>
          Leave it out
        </button>
      </div>
    </form>
  );
}

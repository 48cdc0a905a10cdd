// The page's two dialogs, and the fields of its "go to" form.

function open(id: string): void {
  document.querySelector<HTMLDialogElement>(`dialog#${id}`)?.showModal();
}

export function showLink(fragment: string, explanation: string): void {
  const link = new URL(`#${fragment}`, location.href).href;
  document.querySelector("#link-says")?.replaceChildren(explanation);
  const box = document.querySelector<HTMLTextAreaElement>("#link textarea");
  box?.replaceChildren(link);
  open("link");
  box?.select();
}

export function watchSheets(): void {
  addEventListener("click", ({ target }) => {
    if (target instanceof HTMLElement && target.dataset.opens) open(target.dataset.opens);
  });
  // A link holds someone's code, so it does not stay in the page.
  const link = document.querySelector("#link");
  link?.addEventListener("close", () => link.querySelector("textarea")?.replaceChildren());

  // The form asks for an element or a thread, so typing one empties the other.
  const fields = [...document.querySelectorAll<HTMLInputElement>("#go input")];
  const isElement = (field: HTMLInputElement) => field.name === "element";
  for (const typed of fields) {
    const others = fields.filter((field) => isElement(field) !== isElement(typed));
    typed.addEventListener("input", () => others.forEach((field) => (field.value = "")));
  }
}

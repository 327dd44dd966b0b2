// Lets players correct the report in the page. A page cannot write to the recording, so the corrections are
// saved as a file for `vedette amend`.

type Correction = Record<string, string | number | boolean>;

const FILE_NAME = "corrections.json";

function makeButton(label: string, action: () => void): HTMLButtonElement {
  const button = document.createElement("button");
  button.type = "button";
  button.textContent = label;
  button.addEventListener("click", action);
  return button;
}

function subjectOf(what: string, element: HTMLElement): Correction {
  const which = element.dataset.which ?? "";
  return { [what]: what === "part" ? which : Number(which) };
}

function download(text: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.download = FILE_NAME;
  link.click();
}

class Editor {
  /** What each edited element now says. It is read as it is typed, since a closed list has no text to read. */
  private readonly edits = new Map<HTMLElement, string>();
  private readonly texts: HTMLElement[];
  private readonly strikable: HTMLElement[];
  private readonly advice = document.createElement("p");
  private readonly toggle = makeButton("Correct this report", () => {
    this.setEditing(!this.body.classList.contains("editing"));
  });
  private readonly saveButton = makeButton("Save corrections", () => {
    this.save();
  });
  private hasUnsaved = false;

  constructor(private readonly body: HTMLElement) {
    this.texts = [...body.querySelectorAll<HTMLElement>("[data-amend]")];
    this.strikable = [...body.querySelectorAll<HTMLElement>("[data-strike]")];
    for (const text of this.texts) this.watch(text);
    const bar = document.createElement("div");
    bar.className = "editor";
    bar.append(this.saveButton, this.toggle, this.advice);
    body.append(bar);
    this.saveButton.hidden = true;
    window.addEventListener("beforeunload", (event) => {
      if (this.hasUnsaved) event.preventDefault();
    });
  }

  private watch(text: HTMLElement): void {
    text.addEventListener("input", () => {
      this.edits.set(text, text.innerText.trim());
      this.hasUnsaved = true;
    });
  }

  private addStrikeButton(item: HTMLElement): void {
    const button = makeButton("Leave out", () => {
      button.textContent = item.classList.toggle("struck") ? "Keep" : "Leave out";
      this.hasUnsaved = true;
    });
    button.className = "strike";
    item.append(button);
  }

  private setEditing(isEditing: boolean): void {
    this.body.classList.toggle("editing", isEditing);
    for (const text of this.texts) text.contentEditable = String(isEditing);
    for (const item of this.strikable) {
      if (!item.querySelector(".strike")) this.addStrikeButton(item);
    }
    this.toggle.textContent = isEditing ? "Stop correcting" : "Correct this report";
    this.saveButton.hidden = !isEditing && !this.hasUnsaved;
    this.advice.textContent = isEditing ? "Click any text in a dashed box, and type." : "";
  }

  private corrections(): Correction[] {
    const reworded = [...this.edits].map(([element, text]) => ({
      ...subjectOf(element.dataset.amend ?? "", element),
      [element.dataset.key ?? "text"]: text,
    }));
    const struck = this.strikable
      .filter((item) => item.classList.contains("struck"))
      .map((item) => ({ ...subjectOf(item.dataset.strike ?? "", item), strike: true }));
    return [...reworded, ...struck];
  }

  private save(): void {
    const corrections = this.corrections();
    if (corrections.length === 0) {
      this.advice.textContent = "Nothing has been changed yet.";
      return;
    }
    const { recording, keepSecrets } = this.body.dataset;
    const keep_secrets = keepSecrets === undefined ? undefined : true;
    download(JSON.stringify({ format: "vedette-corrections/1", recording, keep_secrets, corrections }, null, 2));
    this.hasUnsaved = false;
    this.advice.textContent = `Saved. To keep them, run: vedette amend GAME.vedette --from ${FILE_NAME} -o report.html`;
  }
}

export function offerEditing(body: HTMLElement): object {
  return new Editor(body);
}

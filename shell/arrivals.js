// Takes files that are dropped or pasted anywhere on the page to the view that reads them.
window.arrivals = [];
{
  /** @type {(event: Event, files: File[]) => void} */
  const arrive = (event, files) => {
    if (event.defaultPrevented || files.length === 0) return;
    event.preventDefault();
    arrivals.push(...files);
    shell.go("files");
    dispatchEvent(new Event("arrival"));
  };
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => arrive(event, [...(event.dataTransfer?.files ?? [])]));
  addEventListener("paste", (event) => {
    if (event.target instanceof Element && event.target.closest("input, textarea")) return;
    // Cells copied from a spreadsheet also come as a picture, so text goes first. One line is no table.
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const isData = /\n|^\{/.test(text.trim());
    arrive(event, isData ? [new File([text], "pasted.txt")] : [...(event.clipboardData?.files ?? [])]);
  });
}

// Shows assets/poster.html until the Lab has a picture of its own, and only where that will be the same picture.
{
  const root = document.documentElement;
  root.toggleAttribute("data-poster", /^(#(lab)?)?(&(theme|projector)=\w*)*$/.test(location.hash) && !history.state);

  /** The last tap on one of its pictures. @type {MouseEvent | undefined} */
  let tap;
  addEventListener("click", (event) => event.target instanceof Element && event.target.closest("#poster .stage") && (tap = event));

  shell.removePoster = (passesTapOn) => {
    root.removeAttribute("data-poster");
    document.getElementById("poster")?.remove();
    if (!tap || !passesTapOn) return;
    const [clientX, clientY] = [tap.pageX - scrollX, tap.pageY - scrollY];
    const click = () => document.elementFromPoint(clientX, clientY)?.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1, clientX, clientY }));
    tap = undefined;
    // By then the Lab has measured its panels, and has laid its pictures out in them.
    requestAnimationFrame(() => requestAnimationFrame(click));
  };
}

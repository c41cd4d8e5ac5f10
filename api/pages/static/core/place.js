// Where in a game's page the reader is, kept after the # so that any place can be linked to.

export const here = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export const linkTo = (place) => `#${new URLSearchParams(place)}`;

/** Notes a place in the address bar, without going there or adding to the history. */
export const mark = (place) => history.replaceState(null, "", linkTo(place));

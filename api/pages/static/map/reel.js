// The frames of a replay. Each brings whole pieces as the server left them, so no rule is here.

const KEY_EVERY = 128;
const MOST_LOOKED_BACK = 400;

/** @param {Frame} frame */
function advance(still, frame) {
  for (const piece of frame.pieces ?? []) {
    still.pieces.set(piece.id, piece);
    still.gone.delete(piece.id);
  }
  for (const id of frame.gone ?? []) {
    if (!frame.stand_ins?.includes(id))
      still.gone.set(id, { piece: still.pieces.get(id), turn: frame.turn });
    still.pieces.delete(id);
  }
  still.secret = frame.secret ?? still.secret;
  still.counts = frame.counts ?? still.counts;
  still.scores = frame.scores ?? still.scores;
}

const copy = (still) => ({ ...still, pieces: new Map(still.pieces), gone: new Map(still.gone) });

export class Reel {
  frames = [];
  sides = [];
  #keys = [];
  #last = { pieces: new Map(), gone: new Map(), secret: [], counts: {}, scores: {} };

  /** @param {Frame[]} frames */
  constructor(frames, seats) {
    this.sides.push(...seats);
    this.add(frames);
  }

  /** @param {Frame[]} frames */
  add(frames) {
    for (const frame of frames) {
      advance(this.#last, frame);
      if (this.frames.length % KEY_EVERY === 0) this.#keys.push(copy(this.#last));
      this.frames.push(frame);
      for (const { side } of frame.pieces ?? [])
        if (side && !this.sides.includes(side)) this.sides.push(side);
    }
  }

  get end() {
    return this.frames.length - 1;
  }

  /** A moment's name in a link: its record, and which of that record's sentences. */
  moment(index) {
    const { seq } = this.frames[index];
    return `${seq}.${index - this.frames.findIndex((frame) => frame.seq === seq)}`;
  }

  /** A record alone means its end. One that is void stands for the last before it. */
  find(moment) {
    const [seq, nth = Infinity] = moment.split(".").map(Number);
    const last = Math.max(
      0,
      this.frames.findLastIndex((frame) => frame.seq <= seq),
    );
    const first = this.frames.findIndex((frame) => frame.seq === seq);
    return first < 0 ? last : Math.min(last, first + (nth || 0));
  }

  scene(index) {
    const key = Math.floor(index / KEY_EVERY);
    const still = copy(this.#keys[key]);
    for (let i = key * KEY_EVERY + 1; i <= index; i++) advance(still, this.frames[i]);
    const { turn, event } = this.frames[index];
    const any = (id) => still.pieces.get(id) ?? still.gone.get(id)?.piece;
    const recent = this.frames.slice(Math.max(0, index - MOST_LOOKED_BACK), index + 1);
    const moves = recent.filter((frame) => frame.turn >= turn - 1 && frame.event?.path?.length > 1);
    // What was put back before the first turn, such as a base that was not bought, is no loss.
    const gone = [...still.gone.values()].filter((each) => each.piece?.side && each.turn > 0);
    return {
      pieces: [...still.pieces.values()].filter((piece) => piece.id !== "game"),
      lost: gone.map(({ piece }) => piece),
      fallen: gone
        .filter((each) => each.piece.at && each.turn >= turn - 1)
        .map(({ piece }) => piece),
      trails: moves.map((f) => ({
        path: f.event.path,
        side: any(f.event.piece)?.side,
        old: f.turn < turn,
      })),
      actor: any(event?.by ?? event?.piece),
      target: any(event?.target),
      wind: still.pieces.get("game")?.marks?.wind,
      secret: still.secret,
      counts: still.counts,
      scores: still.scores,
    };
  }
}

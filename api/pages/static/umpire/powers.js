// The umpire's powers over the game as it stands.

import { button, fill, h, showing } from "../core/dom.js";
import { inUnits } from "../core/words.js";
import { complete, differences } from "../forms/drafts.js";
import { Offers } from "../forms/offers.js";
import { Sender } from "../forms/sender.js";
import { REASON } from "./going-back.js";

/**
 * In a battle, `drafting` lets their places be tapped on the map.
 * @param {Game} game
 * @param {Drafting} [drafting]
 */
export function powers(game, drafting) {
  const node = h("div");
  let offers;
  const load = showing(node, async () => {
    const { forms } = await game.client.get("page", "/powers");
    offers = new Offers(game, forms, { keep: `${game.key} powers`, drafting, sent: load });
    return offers.node;
  });
  // A form that is open is left alone.
  game.watch(() => offers?.sender || load());
  return node;
}

/**
 * A form over many values, which sends only those that were changed.
 * @param {Game} game
 */
function changes(game, type, label, help, prepare) {
  const node = h("div");
  let sender, was, changed, fieldOf;
  async function load() {
    const prepared = await prepare();
    ({ changed, fieldOf } = prepared);
    was = structuredClone(complete(prepared.fields, prepared.draft));
    return { fields: [...prepared.fields, REASON], draft: prepared.draft };
  }
  // An open form keeps up with the game, or it would set a list back to what it used to be.
  const follow = async () => {
    if (!sender?.node.isConnected) return;
    const { fields, draft } = await load();
    sender.follow(fields, draft);
  };
  let following = Promise.resolve();
  game.addEventListener("change", () => {
    following = following.then(follow).catch(() => {});
  });
  const start = showing(node, async () => {
    const { fields, draft } = await load();
    const set = ({ reason, ...now }) => changed(was, now);
    sender = new Sender(
      game,
      { type, label, fields },
      {
        draft,
        folds: true,
        fieldOf,
        lacking: (now) => !Object.keys(set(now)).length && "Something to change",
        wrap: (now) => ({ type, set: set(now), reason: now.reason }),
        beside: button("Cancel", rest),
        sent: () => rest("Done. It is in the chronicle."),
      },
    );
    return sender.node;
  });
  function rest(said) {
    fill(
      node,
      typeof said === "string" && h("p", { role: "status" }, said),
      button(`${label}…`, start),
    );
  }
  rest();
  return [h("p.quiet", help), node];
}

/** @param {Game} game */
export const corrections = (game) =>
  changes(
    game,
    "correct",
    "Correct values",
    "Sets values from now on. For a count in the ledger, +5 or -5 changes it by that much.",
    async () => {
      const { values } = await game.client.get("page", "/correctable");
      const owners = [...new Set(values.map(({ name }) => name.split(".")[0]))];
      const own = (owner) => values.filter(({ name }) => name.startsWith(`${owner}.`));
      const typed = ({ value, field }) =>
        field.kind === "point"
          ? value?.map((n) => inUnits(n, game.view.unit))
          : (value ?? undefined);
      // A dot in a field's name would stand for a part of it.
      const keyOf = ({ name }) => encodeURIComponent(name).replaceAll(".", "%2E");
      const group = (owner) => ({
        name: `of-${owner}`,
        label: own(owner)[0].owner,
        kind: "group",
        required: true,
        fields: own(owner).map((each) => ({ ...each.field, name: keyOf(each), required: false })),
      });
      return {
        fields: owners.map(group),
        draft: Object.fromEntries(
          owners.map((owner) => [
            `of-${owner}`,
            Object.fromEntries(own(owner).map((each) => [keyOf(each), typed(each)])),
          ]),
        ),
        /** @param {Path} path */
        fieldOf: (path) => {
          const name = path.filter((step) => typeof step === "string").join(".");
          return name === "reason" ? path : [`of-${path[0]}`, keyOf({ name })];
        },
        // A value that is a table is sent whole, whichever part of it was changed.
        changed: (was, now) =>
          Object.fromEntries(
            Object.keys(differences(was, now)).map((key) => {
              const [owner, name] = key.split(".");
              return [decodeURIComponent(name), now[owner][name] ?? null];
            }),
          ),
      };
    },
  );

const HOUSE_RULES =
  "Changes an option, a table or a deck from now on. What was used at the start, such as the seats, the forces and their stores, stays. Correct the values or change the pieces instead.";

/** @param {Game} game */
export const houseRules = (game) =>
  game.hasEditor
    ? [h("p.quiet", HOUSE_RULES), h("a.button", { href: "#tab=house-rule" }, "Make a house rule…")]
    : houseRuleForm(game);

/** @param {Game} game */
const houseRuleForm = (game) =>
  changes(game, "house-rule", "Make a house rule", HOUSE_RULES, async () => {
    const { scenario, fields } = await game.client.get("page", "/scenario");
    // A bare key that an option also has would mean the option.
    const whole = (key) => (key in (scenario.options ?? {}) ? `scenario.${key}` : key);
    return {
      fields: fields.filter((field) => field.name !== "name"),
      draft: scenario,
      changed: (was, now) =>
        Object.fromEntries(Object.entries(differences(was, now)).map(([k, v]) => [whole(k), v])),
    };
  });

import type { Schemas } from "@theurgy/client";

import { MoveButton, Moves } from "../moves/Moves";
import { Dice } from "../components/Dice";
import { Notes } from "../components/Notes";
import { Blocked } from "../table/Blocked";
import { useTable } from "../table/context";
import { pluralize, dice, nameIn, signed, humanize } from "../format";
import { Afflictions } from "./Afflictions";
import { MarkButton } from "./MarkButton";
import { Modifier } from "./Modifier";
import { emblemOf, holderOf } from "./pantheon";
import { Meter } from "./Pool";

type Hero = Schemas["EnemyGodsHeroView"];

export function HeroSheet({ hero }: { hero: Hero }) {
  const { table } = useTable<"enemy-gods">();
  const { id, name, patron_id, place_id, status, flaw, moments } = hero;
  const about = [
    patron_id && `Champion of ${nameIn(table.gods, patron_id)}`,
    place_id && status === "alive" && `at ${nameIn(table.places, place_id)}`,
  ];
  return (
    <article
      class={`card paper hero ${status}`}
      style={emblemOf(table, patron_id).style}
      aria-label={name}
    >
      <header>
        <h3 dir="auto">{name}</h3>
        <span class="tag">{holderOf(table, hero)}</span>
      </header>
      <p class="concept">{about.filter(Boolean).join(", ")}</p>
      {status !== "alive" && <p class="notice">{humanize(status)}</p>}
      <Numbers hero={hero} />
      <ul class="lines">
        {flaw && (
          <li>
            <b>Flaw</b> <bdi>{flaw}</bdi>
          </li>
        )}
        {hero.advantages.map((each) => (
          <Advantage key={each.id} heroId={id} advantage={each} />
        ))}
        {moments.map((moment) => (
          <li key={moment.id} class="moment">
            <bdi>{moment.note || "A Defining Moment"}</bdi>{" "}
            <small>
              worth {moment.value}
              {moment.paid && ", paid"}
            </small>
            <MoveButton
              action="correct-moment"
              on={{ moment_id: moment.id }}
              label="Edit"
              about={moment.note || "a Defining Moment"}
              look="inline"
            />
          </li>
        ))}
      </ul>
      <Apotheosis hero={hero} />
      <Notes on={hero} />
      <Afflictions hero={hero} />
      <Modifier modifier={hero.modifier} />
      {hero.inspiration.map((gift, nth) => (
        <p key={nth} class="notice inspired" style={emblemOf(table, gift.god_id).style}>
          Inspired by {nameIn(table.gods, gift.god_id)}: +{dice(gift.dice)}
        </p>
      ))}
      {hero.devotion_points > 0 && (
        <p class="notice">{pluralize(hero.devotion_points, "Devotion point")} to give</p>
      )}
      <Blocked on={{ hero_id: id }} />
      <LastRoll heroId={id} />
      <Moves
        on={{ hero_id: id }}
        main={["roll", "give-devotion"]}
        also={["inspire", "wake", "end-ordeal", "burn"]}
        except={["commit-pool", "correct-advantage", "remove-advantage"]}
        more
      />
    </article>
  );
}

function Advantage({
  heroId,
  advantage,
}: {
  heroId: string;
  advantage: Hero["advantages"][number];
}) {
  const { id, name, effect } = advantage;
  const gains = advantage.bonuses.map((bonus) => `${signed(bonus.dice)} for ${bonus.name}`);
  const button = {
    on: { hero_id: heroId, advantage_id: id },
    about: name,
    look: "inline",
  } as const;
  return (
    <li>
      <b dir="auto">{name}</b> {[effect, ...gains].filter(Boolean).join("; ")}
      <MoveButton action="correct-advantage" label="Edit" {...button} />
      <MoveButton action="remove-advantage" label="Remove" {...button} />
    </li>
  );
}

function Apotheosis({ hero }: { hero: Hero }) {
  const { options } = useTable<"enemy-gods">().table;
  const { moments, moments_to_apotheosis: left } = hero;
  if (left === undefined || !moments.length) return null;
  return (
    <p class="apotheosis">
      <Meter share={moments.length / (moments.length + left)} />
      <small>
        {moments.length} of {options.apotheosis_moments} Defining Moments: {left} more to Apotheosis
      </small>
    </p>
  );
}

function Numbers({ hero }: { hero: Hero }) {
  const { table } = useTable<"enemy-gods">();
  const plain = [
    { name: "Hubris", value: hero.hubris },
    ...(hero.repartee ? [{ name: "Repartee", value: hero.repartee }] : []),
    ...hero.counters,
    ...(hero.penalty ? [{ name: "Penalty", value: -hero.penalty }] : []),
  ];
  return (
    <dl class="numbers">
      {hero.devotion.map(({ god_id, rank }) => (
        <div key={god_id} class="devotion" style={emblemOf(table, god_id).style}>
          <dt>
            <span class="visually-hidden">Devotion to </span>
            {nameIn(table.gods, god_id)}
          </dt>
          <dd>{rank}</dd>
        </div>
      ))}
      {plain.map(({ name, value }, nth) => (
        <div key={nth}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

function LastRoll({ heroId }: { heroId: string }) {
  const { events, undone } = useTable<"enemy-gods">();
  const isOwn = (type: string) => type === "hero_rolled" || type === "contest_rolled";
  const event = events.findLast(
    (each) => each.hero_id === heroId && isOwn(each.type) && !undone.has(each.version),
  );
  const roll = event?.roll;
  if (!roll) return null;
  return (
    <div key={roll.id} class="last-roll new">
      <Dice roll={roll} />
      <MarkButton event={event} />
    </div>
  );
}

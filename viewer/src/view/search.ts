import type { Track } from "../data/track";

/** Without case or accents, and with spaces for underscores. */
function folded(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").replaceAll("_", " ").toLowerCase().trim();
}

/** The bodies with the query anywhere in their name or personality, the best match first. */
export function search(tracks: readonly Track[], query: string): Track[] {
  const wanted = folded(query);
  const rankOf = ({ actor }: Track): number => {
    const name = folded(actor.name);
    const tests = [actor.name === query, name === wanted, name.startsWith(wanted), name.includes(wanted)];
    return [...tests, folded(actor.kind).includes(wanted)].indexOf(true);
  };
  return tracks
    .map((track) => ({ track, rank: wanted ? rankOf(track) : Number(!track.actor.isPlayer) }))
    .filter(({ rank }) => rank >= 0)
    .sort((a, b) => a.rank - b.rank)
    .map(({ track }) => track);
}

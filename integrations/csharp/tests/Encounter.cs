// Plays integrations/encounter from within that folder. Prints its events, and then its hash.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using Foeman;

static class Encounter
{
    static ulong hash = 0xcbf29ce484222325;

    static void Main()
    {
        using (var level = Level.Load("arena.map"))
        using (var cast = Cast.Load("cast"))
        using (var world = new World(level, cast, new Settings { Seed = 7 }))
        {
            world.AddDirector("director.toml");
            var stats = new[] { new Stat { Name = "health", Value = 1000 } };
            var hero = world.AddPlayer(new PlayerDef { At = PlaceOfHero(0), Stats = stats });
            var first = default(AgentId);
            var events = new List<FoemanEvent>();
            for (var tick = 0; tick < 960; tick++)
            {
                world.Report(hero, PlaceOfHero(tick));
                world.Step(1.0 / 32);
                Note(world, tick, world.TakeEvents(events));
                foreach (var happening in events)
                {
                    if (happening.Kind == EventKind.Spawned && first.IsNone) first = happening.Agent;
                    if (happening.Kind == EventKind.Attack) TradeBlows(world, happening);
                }
                if (tick == 32) world.Order(first, new Vec3(13, 0, 12));
                if (tick == 320) world.Signal("lever");
            }
        }
        Console.WriteLine(hash.ToString("x16"));
    }

    static Vec3 PlaceOfHero(int tick)
    {
        var d = tick % 448 / 8.0;
        if (d < 16) return new Vec3(5 + d, 0, 6);
        if (d < 28) return new Vec3(21, 0, d - 10);
        return d < 44 ? new Vec3(49 - d, 0, 18) : new Vec3(5, 0, 62 - d);
    }

    static void TradeBlows(World world, FoemanEvent blow)
    {
        world.Hurt(blow.Target, new Hurt { Amount = blow.Damage, By = blow.Agent });
        world.Hurt(blow.Agent, new Hurt { Amount = 20, By = blow.Target, Stagger = 0.25 });
        if (world.Stat(blow.Agent, "health") == 0) world.Kill(blow.Agent);
    }

    static void Note(World world, int tick, List<FoemanEvent> events)
    {
        foreach (var it in events)
        {
            Console.WriteLine($"{tick} {it.KindName} {(it.Agent.IsNone ? "-" : it.Agent.Index.ToString())}");
            Digest(Encoding.UTF8.GetBytes(world.EventJson(it.Serial)));
        }
        foreach (var it in world.Poses())
        {
            double[] numbers = { it.At.X, it.At.Y, it.At.Z, it.Facing.X, it.Facing.Z, it.Velocity.X, it.Velocity.Y, it.Velocity.Z };
            Digest(numbers.SelectMany(BitConverter.GetBytes));
        }
    }

    static void Digest(IEnumerable<byte> bytes)
    {
        foreach (var value in bytes) hash = unchecked((hash ^ value) * 0x100000001b3);
    }
}

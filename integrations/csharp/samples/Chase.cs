// An orc chases a player round a wall and strikes. Then foeman says why.
using System;
using Foeman;

static class Chase
{
    const string Orc = @"
        senses = { sight = 30, field_of_view = 360 }
        weapons.axe = { damage = 20, range = 1.6 }
        behaviors.hack = { type = 'use_weapon', weapon = 'axe' }";

    static int Main()
    {
        var room = new[] { new Vec2(0, 0), new Vec2(20, 0), new Vec2(20, 20), new Vec2(0, 20) };
        var plan = new Plan
        {
            Floors = new[] { new Polygon { Corners = room } },
            Walls = new[] { new Polygon { Corners = new[] { new Vec2(10, 5), new Vec2(10, 15) }, Height = 1 } },
        };
        using (var level = Level.FromPlan(plan)) // Or Level.Load("level.tmx")
        using (var cast = Cast.FromFiles(new[] { FoemanFile.OfText("orc.toml", Orc) })) // Or Cast.Load("cast")
        using (var world = new World(level, cast))
        {
            var place = new Vec3(16, 0, 10);
            var orc = world.Spawn(new Spawn { Personality = "orc", At = new Vec3(2, 0, 10) });
            var hero = world.AddPlayer(new PlayerDef { At = place });

            var health = 100.0;
            for (var frame = 0; frame < 600 && health > 0; frame++)
            {
                if (place.Z < 18) place.Z += 0.05; // The game moves its player.
                world.Report(hero, place);
                world.Step(1.0 / 30);
                if (frame % 60 == 0) Console.WriteLine($"the orc is at {world.Pose(orc).At}");
                foreach (var happening in world.TakeEvents())
                {
                    if (happening.Kind != EventKind.Attack) continue;
                    health -= happening.Damage;
                    Console.WriteLine($"its {happening.Name} leaves you {health} health");
                }
            }
            Console.WriteLine(world.Why(orc));
            return health > 0 ? 1 : 0;
        }
    }
}

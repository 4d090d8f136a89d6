using System;
using System.Collections.Generic;

namespace Foeman
{
    /// <summary>Brings one of the library's lists into a List, through a buffer that is kept.</summary>
    struct Gather<T>
    {
        [ThreadStatic] static T[] kept;

        public readonly List<T> Items;

        public Gather(List<T> reuse)
        {
            Items = reuse ?? new List<T>();
            Items.Clear();
        }

        public T[] Buffer => kept ?? (kept = new T[64]);

        /// <summary>After a call that counts all that there are.</summary>
        public bool MustRetry(UIntPtr count)
        {
            var isTooSmall = (int)count > kept.Length;
            if (isTooSmall) kept = new T[2 * (int)count];
            else Keep(count);
            return isTooSmall;
        }

        /// <summary>After a call that takes as many as fit.</summary>
        public bool MayHaveMore(UIntPtr count)
        {
            Keep(count);
            return (int)count == kept.Length;
        }

        void Keep(UIntPtr count)
        {
            for (var index = 0; index < (int)count; index++) Items.Add(kept[index]);
        }
    }
}

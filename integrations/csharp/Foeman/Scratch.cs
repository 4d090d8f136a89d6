using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Foeman
{
    /// <summary>Native copies of one call's arguments, which leave no garbage.</summary>
    unsafe struct Scratch
    {
        /// <summary>Each block starts with the address of the one before, padded to this size.</summary>
        const int Link = 16;

        IntPtr last;

        public static UIntPtr Count(Array items) => (UIntPtr)(items?.Length ?? 0);

        /// <summary>The first <c>count</c> of the items, or with -1 all of them.</summary>
        public static UIntPtr Count(Array items, int count)
        {
            if (count < -1 || count > (int)Count(items)) throw new ArgumentOutOfRangeException(nameof(count));
            return count == -1 ? Count(items) : (UIntPtr)count;
        }

        public void* Take(UIntPtr count, int itemSize)
        {
            var block = Marshal.AllocHGlobal((IntPtr)(Link + (long)count * itemSize));
            *(IntPtr*)block = last;
            last = block;
            return (byte*)block + Link;
        }

        public void* Text(string text)
        {
            if (text == null) return null;
            if (text.IndexOf('\0') >= 0) throw new ArgumentException("Text for foeman must not hold a zero character.");
            var length = Encoding.UTF8.GetByteCount(text);
            var bytes = (byte*)Take((UIntPtr)(length + 1), 1);
            fixed (char* letters = text) Encoding.UTF8.GetBytes(letters, text.Length, bytes, length);
            bytes[length] = 0;
            return bytes;
        }

        public void* Texts(string[] texts)
        {
            if (texts == null) return null;
            var first = (void**)Take(Count(texts), sizeof(void*));
            for (var index = 0; index < texts.Length; index++) first[index] = Text(texts[index]);
            return first;
        }

        public void* Copy(Array items, int itemSize)
        {
            if (items == null) return null;
            var copy = Take(Count(items), itemSize);
            var size = (long)items.Length * itemSize;
            var pin = GCHandle.Alloc(items, GCHandleType.Pinned);
            Buffer.MemoryCopy((void*)pin.AddrOfPinnedObject(), copy, size, size);
            pin.Free();
            return copy;
        }

        public void Free()
        {
            while (last != IntPtr.Zero)
            {
                var block = last;
                last = *(IntPtr*)block;
                Marshal.FreeHGlobal(block);
            }
        }
    }
}

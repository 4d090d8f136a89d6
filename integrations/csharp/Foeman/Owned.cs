using System;

namespace Foeman
{
    /// <summary>A call was refused, and has changed nothing.</summary>
    public sealed class FoemanException : Exception
    {
        internal FoemanException(Status status, string message) : base(message)
        {
            Status = status;
        }

        /// <summary>The kind of fault.</summary>
        public Status Status { get; }
    }

    /// <summary>
    /// Something that the library holds until it is disposed of or collected. Using it after that,
    /// or giving null in its place, throws a <see cref="FoemanException"/>.
    /// </summary>
    public abstract class Owned : IDisposable
    {
        internal Handle handle;

        internal Owned() { }

        ~Owned()
        {
            // A constructor that could not load the library leaves nothing to free.
            if (handle.Bits != 0) Release();
        }

        /// <summary>Frees it now. Doing so again is harmless.</summary>
        public void Dispose()
        {
            Release();
            GC.SuppressFinalize(this);
        }

        internal abstract Status Free(Handle freed);

        internal virtual void Release() => Free(handle);

        /// <summary>Ends a call on this, and so keeps it from being collected during the call.</summary>
        internal virtual void Finish(Status status)
        {
            Check(status);
            GC.KeepAlive(this);
        }

        internal static Handle HandleOf(Owned owned) => owned?.handle ?? default(Handle);

        internal static void Check(Status status)
        {
            if (status != Status.Ok)
                throw new FoemanException(status, Native.Text(Native.foeman_error_message()));
        }
    }
}

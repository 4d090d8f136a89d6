using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Foeman
{
    public sealed unsafe partial class World
    {
        readonly Bindings bindings = new Bindings();

        /// <summary>
        /// Supplies a declared <c>game.NAME</c>. It must give the same answer throughout a step, and
        /// cannot call this world. In a world with <c>Threads</c> it runs on several at once. If it
        /// throws it counts as 0, and the call that asked throws the same when it is done.
        /// </summary>
        public void BindInput(string name, Func<Question, double> input) =>
            bindings.Add("game." + name, name, input, (text, user) => Native.foeman_world_bind_input(handle, (void*)text, Bindings.Input, (void*)user));

        /// <summary>Supplies a declared function, on the same terms. The array is used again after it returns.</summary>
        public void BindFunction(string name, Func<double[], double> function) =>
            bindings.Add(name, name, function, (text, user) => Native.foeman_world_bind_function(handle, (void*)text, Bindings.Function, (void*)user));

        internal override void Finish(Status status)
        {
            base.Finish(status);
            bindings.Rethrow();
        }

        internal override void Release()
        {
            base.Release();
            bindings.Clear();
        }
    }

    /// <summary>
    /// The delegates that one world has bound. The library calls static methods with a number, as
    /// ahead-of-time compilers need; a number that has been let go then finds nothing.
    /// </summary>
    sealed unsafe class Bindings
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate double InputCallback(IntPtr user, IntPtr question);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate double FunctionCallback(IntPtr user, IntPtr arguments, UIntPtr count);

        static readonly InputCallback KeptInput = OnInput;
        static readonly FunctionCallback KeptFunction = OnFunction;
        public static readonly IntPtr Input = Marshal.GetFunctionPointerForDelegate(KeptInput);
        public static readonly IntPtr Function = Marshal.GetFunctionPointerForDelegate(KeptFunction);

        // Weak, since a delegate often holds its world, which could then never be collected.
        static readonly ConcurrentDictionary<int, WeakReference<Bound>> All = new ConcurrentDictionary<int, WeakReference<Bound>>();
        static int lastNumber;
        [ThreadStatic] static double[] keptArguments;

        readonly Dictionary<string, Bound> own = new Dictionary<string, Bound>();
        Exception thrown;

        sealed class Bound
        {
            public int Number;
            public Bindings Owner;
            public Delegate Code;
        }

        public void Add(string key, string name, Delegate code, Func<IntPtr, IntPtr, Status> bind)
        {
            if (code == null) throw new ArgumentNullException(nameof(code));
            var number = Interlocked.Increment(ref lastNumber);
            var scratch = new Scratch();
            try { Owned.Check(bind((IntPtr)scratch.Text(name), (IntPtr)number)); }
            finally { scratch.Free(); }
            var bound = new Bound { Number = number, Owner = this, Code = code };
            All[number] = new WeakReference<Bound>(bound);
            lock (own)
            {
                if (own.TryGetValue(key, out var replaced)) All.TryRemove(replaced.Number, out _);
                own[key] = bound;
            }
        }

        public void Clear()
        {
            lock (own)
            {
                foreach (var bound in own.Values) All.TryRemove(bound.Number, out _);
                own.Clear();
            }
        }

        public void Rethrow()
        {
            var exception = Interlocked.Exchange(ref thrown, null);
            if (exception != null) ExceptionDispatchInfo.Capture(exception).Throw();
        }

#if UNITY_5_3_OR_NEWER
        [AOT.MonoPInvokeCallback(typeof(InputCallback))]
#endif
        static double OnInput(IntPtr user, IntPtr question) => Ask(user, *(Question*)question);

#if UNITY_5_3_OR_NEWER
        [AOT.MonoPInvokeCallback(typeof(FunctionCallback))]
#endif
        static double OnFunction(IntPtr user, IntPtr arguments, UIntPtr count)
        {
            if (keptArguments?.Length != (int)count) keptArguments = new double[(int)count];
            for (var index = 0; index < (int)count; index++) keptArguments[index] = ((double*)arguments)[index];
            return Ask(user, keptArguments);
        }

        /// <summary>No exception may unwind through the library.</summary>
        static double Ask<T>(IntPtr user, T about)
        {
            if (!All.TryGetValue((int)user, out var weak) || !weak.TryGetTarget(out var bound)) return 0;
            try
            {
                return ((Func<T, double>)bound.Code)(about);
            }
            catch (Exception exception)
            {
                Interlocked.CompareExchange(ref bound.Owner.thrown, exception, null);
                return 0;
            }
        }
    }
}

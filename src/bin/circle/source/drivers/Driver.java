package circle_driver;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.BigInteger;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedList;
import java.util.List;

/**
 * Calls Java code by reflection, as process/driver.rs describes. The arguments are "list CLASS",
 * "main CLASS", or "function CLASS METHOD PARAMETERS TAKES", where TAKES is "n" or "players".
 */
public final class Driver {
    private static final PrintStream OUT = newOutput();

    public static void main(String[] args) throws Exception {
        BufferedReader cases = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        for (String line; (line = cases.readLine()) != null; ) {
            String input = line.replace('\f', '\n');
            System.setIn(new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8)));
            System.setOut(newOutput());
            try {
                long nanos = run(args, input);
                System.out.flush();
                OUT.print("\n@circle:time " + nanos + "\n@circle:end");
            } catch (InvocationTargetException thrown) {
                crash(thrown.getCause());
            } catch (RuntimeException | Error thrown) {
                crash(thrown);
            }
        }
        // The code may have left threads running.
        System.exit(0);
    }

    /** The code may close its output, and that must not end the next case. */
    private static PrintStream newOutput() {
        return new PrintStream(new FileOutputStream(FileDescriptor.out), true) {
            @Override
            public void close() {
                flush();
            }
        };
    }

    /** Returns the nanoseconds that the case took. */
    private static long run(String[] args, String input) throws Exception {
        if (args[0].equals("function")) {
            return callFunction(Class.forName(args[1]), args, input.trim().split(" "));
        }
        // A new class loader gives each case its own static variables.
        List<URL> path = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
            path.add(new File(entry).toURI().toURL());
        }
        ClassLoader parent = Driver.class.getClassLoader().getParent();
        try (URLClassLoader loader = new URLClassLoader(path.toArray(new URL[0]), parent)) {
            long started = System.nanoTime();
            Class<?> type = loader.loadClass(args[1]);
            if (args[0].equals("list")) {
                driveList(create(type), input.split("\n"));
            } else {
                Method main = method(type, "main", 1);
                main.invoke(null, new Object[] {new String[0]});
            }
            return System.nanoTime() - started;
        }
    }

    /** Prints what `circle list` would. What the class itself prints is not judged. */
    private static void driveList(Object list, String[] words) throws Exception {
        System.setOut(System.err);
        Class<?> type = list.getClass();
        int nextNumber = 0;
        for (String word : words) {
            if (word.equals("end")) {
                break;
            } else if (word.equals("add")) {
                method(type, "add", 1).invoke(list, nextNumber++);
            } else if (word.equals("current")) {
                OUT.println("Current: " + method(type, "current", 0).invoke(list));
            } else if (word.equals("remove")) {
                Method remove = method(type, "remove", 0);
                Class<?> result = remove.getReturnType();
                boolean returnsValue = result != void.class && result != boolean.class;
                Object before = returnsValue ? null : method(type, "current", 0).invoke(list);
                Object returned = remove.invoke(list);
                OUT.println("Remove: " + (returnsValue ? returned : before));
            } else {
                method(type, word, 0).invoke(list);
            }
            if (method(type, "toString", 0).getDeclaringClass() == Object.class) {
                problem(type.getSimpleName() + " has no method toString()");
            }
            OUT.println(String.valueOf(list.toString()).replace("\r", "").replace("\n", "\\n"));
        }
    }

    private static long callFunction(Class<?> type, String[] args, String[] numbers)
            throws Exception {
        Method function = method(type, args[2], Integer.parseInt(args[3]));
        Class<?>[] types = function.getParameterTypes();
        Object[] values = new Object[types.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = number(types[i], Long.parseLong(numbers[i]));
        }
        if (args[4].equals("players")) {
            int count = Integer.parseInt(numbers[0]);
            values[0] = players(types[0], count, Integer.parseInt(numbers[2]));
        }
        Object owner = Modifier.isStatic(function.getModifiers()) ? null : create(type);
        long started = System.nanoTime();
        Object returned = function.invoke(owner, values);
        long nanos = System.nanoTime() - started;
        System.out.flush();
        OUT.print("\n@circle:returned " + text(returned));
        return nanos;
    }

    private static Object number(Class<?> type, long value) {
        if (type == BigInteger.class) {
            return BigInteger.valueOf(value);
        } else if (type == long.class || type == Long.class) {
            return value;
        } else if (value != (int) value) {
            problem("the number " + value + " does not fit in the function's int");
        }
        return (int) value;
    }

    private static Object players(Class<?> type, int count, int first) {
        if (type.isArray()) {
            Object array = Array.newInstance(type.getComponentType(), count);
            for (int i = 0; i < count; i++) {
                Array.set(array, i, number(type.getComponentType(), first + i));
            }
            return array;
        }
        Collection<Integer> players = new ArrayList<>();
        if (!type.isInstance(players)) {
            players = type == ArrayDeque.class ? new ArrayDeque<>() : new LinkedList<>();
        }
        for (int i = 0; i < count; i++) {
            players.add(first + i);
        }
        return players;
    }

    /** An object without a toString of its own would show only its address, which is no answer. */
    private static String text(Object value) {
        if (value != null && value.getClass().isArray()) {
            return Arrays.deepToString(new Object[] {value});
        }
        String text = String.valueOf(value);
        return value == null || text.startsWith(value.getClass().getName() + "@") ? "" : text;
    }

    /** Of several methods with this name, the one that takes numbers or the generic type is best. */
    private static Method method(Class<?> type, String name, int parameters) {
        Method found = null;
        for (Class<?> owner = type; owner != null && found == null; owner = owner.getSuperclass()) {
            for (Method method : owner.getDeclaredMethods()) {
                if (method.getName().equals(name) && method.getParameterCount() == parameters) {
                    Class<?> first = parameters == 0 ? int.class : method.getParameterTypes()[0];
                    boolean takesNumber = first.isPrimitive() || first.isInstance(0);
                    found = found == null || takesNumber ? method : found;
                }
            }
        }
        if (found == null) {
            String call = name + (parameters == 0 ? "()" : "(T)");
            problem(type.getSimpleName() + " has no method " + call);
        }
        if (!Modifier.isPublic(found.getModifiers() & found.getDeclaringClass().getModifiers())) {
            found.setAccessible(true);
        }
        return found;
    }

    private static Object create(Class<?> type) throws Exception {
        try {
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            return constructor.newInstance();
        } catch (NoSuchMethodException | InstantiationException missing) {
            problem(type.getSimpleName() + " has no constructor without parameters");
            return null;
        }
    }

    private static void problem(String text) {
        OUT.print("\n@circle:problem " + text);
        System.exit(1);
    }

    /** Prints the error without the driver's part of the stack, which would only confuse. */
    private static void crash(Throwable thrown) {
        for (Throwable error = thrown; error != null; error = error.getCause()) {
            StackTraceElement[] stack = error.getStackTrace();
            int kept = stack.length;
            while (kept > 0 && isOurs(stack[kept - 1].getClassName())) {
                kept--;
            }
            error.setStackTrace(Arrays.copyOf(stack, kept));
        }
        System.out.flush();
        thrown.printStackTrace();
        System.exit(1);
    }

    private static boolean isOurs(String name) {
        return name.matches("(circle_driver|java|jdk|sun)\\..*");
    }
}

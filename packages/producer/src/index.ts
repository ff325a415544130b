export {
  Producer,
  type ProducerOptions,
  type Retuning,
  retuningSchema,
  type Whereabouts,
  whereaboutsSchema,
} from "./producer.ts";
